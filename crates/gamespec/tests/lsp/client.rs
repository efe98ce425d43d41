//! An LSP client that runs the real binary. The editor benchmark also uses it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Turns a hang into a failure. No test depends on its value.
const TEST_TIMEOUT: Duration = Duration::from_secs(600);

/// An infinite game with an expensive move rule, so its solve never finishes.
pub(crate) const ENDLESS: &str = "limit 1_000_000_000_000
state n
start 0
move step when sum((n + i * i) % 7 for i in 1..n % 3 + 2000) > 0: n += 1
end when n < 0: draw
# note
";

pub(crate) struct Client {
    server: Child,
    input: Option<ChildStdin>,
    output: Receiver<Value>,
    request_count: u64,
    /// The messages received from the server, in order.
    pub(crate) log: Vec<Value>,
}

pub(crate) struct File {
    pub(crate) uri: String,
    pub(crate) version: u64,
    pub(crate) text: String,
}

impl File {
    /// Returns the range of the first occurrence of `needle`.
    pub(crate) fn find_range(&self, needle: &str) -> Value {
        let start = self.text.find(needle).unwrap_or_else(|| panic!("the text has no {needle:?}"));
        json!({ "start": self.to_position(start), "end": self.to_position(start + needle.len()) })
    }

    /// Returns the parameters of a request at the start of `needle`.
    pub(crate) fn build_position_params(&self, needle: &str) -> Value {
        self.build_params(json!({ "position": self.find_range(needle)["start"] }))
    }

    pub(crate) fn build_params(&self, mut parameters: Value) -> Value {
        parameters["textDocument"] = json!({ "uri": self.uri, "version": self.version });
        parameters
    }

    fn to_position(&self, offset: usize) -> Value {
        let before = self.text[..offset].replace("\r\n", "\n").replace('\r', "\n");
        let line = before.rsplit('\n').next().unwrap();
        json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
    }
}

impl Client {
    /// Starts a client with the response formats of VS Code. It has no hint refresh, so it receives only final hints.
    pub(crate) fn start() -> Self {
        let text_document = json!({
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } },
            "completion": { "completionItem": { "documentationFormat": ["markdown"], "snippetSupport": true } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "hover": { "contentFormat": ["markdown"] },
            "rename": { "prepareSupport": true },
            "signatureHelp": { "signatureInformation": {
                "documentationFormat": ["markdown"],
                "parameterInformation": { "labelOffsetSupport": true },
            } },
        });
        let experimental = json!({ "commands": { "commands": ["gamespec.showPanelAt"] } });
        Self::start_with(
            &json!({ "capabilities": { "textDocument": text_document, "experimental": experimental } }),
        )
    }

    pub(crate) fn start_with(initialize: &Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gamespec"));
        let mut server = command
            .args(["lsp", "--lang", "en"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, output) = channel();
        let mut pipe = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut pipe)).all(|message| sender.send(message).is_ok())
        });
        let mut client =
            Self { input: server.stdin.take(), server, output, request_count: 0, log: Vec::new() };
        client.request("initialize", initialize);
        client.notify("initialized", &json!({}));
        client
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn send(&mut self, body: impl AsRef<[u8]>) {
        let body = body.as_ref();
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub(crate) fn notify(&mut self, method: &str, parameters: &Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": parameters }).to_string());
    }

    /// Returns the id of the request.
    pub(crate) fn send_request(&mut self, method: &str, parameters: &Value) -> u64 {
        self.request_count += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.request_count, "method": method, "params": parameters })
                .to_string(),
        );
        self.request_count
    }

    pub(crate) fn wait_for_response(&mut self, id: u64) -> Value {
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    pub(crate) fn request(&mut self, method: &str, parameters: &Value) -> Value {
        let id = self.send_request(method, parameters);
        let mut response = self.wait_for_response(id);
        assert!(response["error"].is_null(), "{method} failed: {response}");
        response["result"].take()
    }

    /// Returns the last logged message that satisfies `predicate`, or else waits for one. Responds to the server's
    /// requests with null.
    pub(crate) fn wait_for(&mut self, predicate: impl Fn(&Value) -> bool) -> Value {
        if let Some(message) = self.log.iter().rfind(|message| predicate(message)) {
            return message.clone();
        }
        let deadline = Instant::now() + TEST_TIMEOUT;
        loop {
            let message = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let message = message.unwrap_or_else(|cause| panic!("{cause}, after {:?}", self.log.last()));
            if message["method"].is_string() && !message["id"].is_null() {
                self.send(json!({ "jsonrpc": "2.0", "id": message["id"], "result": null }).to_string());
            }
            self.log.push(message.clone());
            if predicate(&message) {
                return message;
            }
        }
    }

    /// Returns the parameters of a `method` notification for the current version of `file`.
    pub(crate) fn wait_for_notification(
        &mut self,
        method: &str,
        file: &File,
        predicate: impl Fn(&Value) -> bool,
    ) -> Value {
        let matches_file = |params: &Value| {
            params["uri"] == file.uri && params["version"] == file.version && predicate(params)
        };
        self.wait_for(|message| message["method"] == method && matches_file(&message["params"]))["params"]
            .take()
    }

    pub(crate) fn open(&mut self, text: &str) -> File {
        self.open_at("untitled:Untitled-1", text)
    }

    pub(crate) fn open_at(&mut self, uri: &str, text: &str) -> File {
        let document = json!({ "uri": uri, "languageId": "gamespec", "version": 1, "text": text });
        self.notify("textDocument/didOpen", &json!({ "textDocument": document }));
        File { uri: uri.into(), version: 1, text: text.into() }
    }

    /// Replaces the first occurrence of `old` with `new`.
    pub(crate) fn edit(&mut self, file: &mut File, old: &str, new: &str) {
        let change = json!({ "range": file.find_range(old), "text": new });
        file.version += 1;
        file.text = file.text.replacen(old, new, 1);
        self.notify("textDocument/didChange", &file.build_params(json!({ "contentChanges": [change] })));
    }

    /// Returns a status for the current version of `file` whose state is not "solving".
    pub(crate) fn wait_for_final_status(&mut self, file: &File) -> Value {
        self.wait_for_notification("gamespec/status", file, |status| status["state"] != "solving")
    }

    pub(crate) fn request_hints(&mut self, file: &File) -> Value {
        let full_range = json!({ "start": file.to_position(0), "end": file.to_position(file.text.len()) });
        self.request("textDocument/inlayHint", &file.build_params(json!({ "range": full_range })))
    }

    /// Returns the `/proc` directories of the server's solver threads that are running or runnable. Linux only.
    pub(crate) fn list_solver_threads(&self) -> Vec<PathBuf> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.server.id())).unwrap().flatten();
        let is_solver = |thread: &PathBuf| {
            std::fs::read_to_string(thread.join("stat")).is_ok_and(|stat| stat.contains(" (solver) R "))
        };
        threads.map(|thread| thread.path()).filter(is_solver).collect()
    }

    /// Waits until a thread of the server is solving, or until none is. Linux only.
    pub(crate) fn wait_until_solving(&self, solving: bool) {
        let deadline = Instant::now() + TEST_TIMEOUT;
        while self.list_solver_threads().is_empty() == solving {
            assert!(Instant::now() < deadline, "solving never became {solving}");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub(crate) fn get_process(&mut self) -> &mut Child {
        &mut self.server
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

fn read_message(pipe: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        pipe.read_line(&mut header).ok().filter(|&length| length > 0)?;
    }
    let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
    pipe.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}
