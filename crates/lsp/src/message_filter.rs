//! Sanitizes the client's messages for tower-lsp.
//!
//! Without this filter the library exits at the first malformed message, rejects `shutdown` with parameters, never
//! responds to a `$/` request, and keeps running after `exit`.

use std::io;
use std::process::ExitCode;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

/// The method that replaces a rejected message. Its parameter is the error to respond with.
pub(crate) const MALFORMED: &str = "gamespec/malformed";

/// Copies messages from `client` to `server` until `exit` or the end of input. Returns success if there was a
/// `shutdown` request.
pub(crate) async fn forward_messages(
    mut client: impl AsyncBufRead + Unpin,
    server: &mut (impl AsyncWrite + Unpin),
) -> ExitCode {
    let mut status = ExitCode::FAILURE;
    while let Ok(body) = read_body(&mut client).await {
        let mut message = sanitize_message(&body);
        match message["method"].as_str() {
            Some("exit") => break,
            Some("shutdown") => {
                status = ExitCode::SUCCESS;
                message.as_object_mut().map(|fields| fields.remove("params"));
            }
            _ => {}
        }
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        if server.write_all(frame.as_bytes()).await.is_err() {
            break;
        }
    }
    status
}

async fn read_body(client: &mut (impl AsyncBufRead + Unpin)) -> io::Result<String> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if client.read_until(b'\n', &mut line).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // After a body of unknown length, the next header starts in the middle of a line.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            client.take(length).read_to_end(&mut body).await?;
            return Ok(String::from_utf8_lossy(&body).into_owned());
        }
    }
}

/// Returns the parsed `body`, or a `MALFORMED` request if it must be rejected.
fn sanitize_message(body: &str) -> Value {
    let parsed =
        serde_json::from_str::<Value>(body).or_else(|_| serde_json::from_str(&replace_lone_surrogates(body)));
    let (id, error) = match parsed {
        Ok(message) if !is_valid(&message) => (get_id(&message), Error::invalid_request()),
        Ok(message) if is_optional_request(&message) => (get_id(&message), Error::method_not_found()),
        Ok(message) => return message,
        Err(_) => (Id::Null, Error::parse_error()),
    };
    json!({ "jsonrpc": "2.0", "id": id, "method": MALFORMED, "params": error })
}

fn get_id(message: &Value) -> Id {
    Id::deserialize(&message["id"]).unwrap_or(Id::Null)
}

/// Returns whether `message` is a request, as opposed to a notification, whose method starts with `$/`.
fn is_optional_request(message: &Value) -> bool {
    message.get("id").is_some() && message["method"].as_str().is_some_and(|method| method.starts_with("$/"))
}

fn is_valid(message: &Value) -> bool {
    match message.get("method") {
        Some(_) => Request::deserialize(message).is_ok(),
        None => message.is_object() && Response::deserialize(message).is_ok(),
    }
}

/// Replaces each escape of an unpaired surrogate with U+FFFD, which is also one UTF-16 unit, so columns are unchanged.
fn replace_lone_surrogates(json: &str) -> String {
    let parse_escape = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut output = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        let (before, escape) = rest.split_at(backslash);
        output.push_str(before);
        let (length, replacement) = match (parse_escape(escape), escape.get(6..).and_then(parse_escape)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (12, None),
            (Some(0xD800..0xE000), _) => (6, Some("\u{FFFD}")),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, None),
        };
        output.push_str(replacement.unwrap_or(&escape[..length]));
        rest = &escape[length..];
    }
    output + rest
}

#[cfg(test)]
mod tests {
    use super::replace_lone_surrogates;

    #[test]
    fn only_unpaired_surrogates_are_replaced() {
        assert_eq!(
            replace_lone_surrogates(r"\ud83d\ude00 \ud83d \ude00 \\ud83d \u0416 \"),
            "\\ud83d\\ude00 \u{FFFD} \u{FFFD} \\\\ud83d \\u0416 \\"
        );
    }
}
