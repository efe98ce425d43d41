//! The gamespec language server: `gamespec-analysis` behind the Language Server Protocol.
//!
//! `server` routes messages. An edit creates a `revision` in the `workspace`; a `publisher` solves it in stages and
//! sends the results through `client_notifier`. `features` and `panel` handle requests.

mod client_features;
mod client_notifier;
mod features;
mod message_filter;
mod panel;
mod publisher;
mod revision;
mod server;
mod settings;
mod text;
mod workspace;

use std::process::ExitCode;
use std::time::Duration;

use gamespec_analysis::STACK_BYTES;
use gamespec_diagnostic::Locale;
use gamespec_plugin::Solvers;
use tokio::io::{BufReader, duplex, stdin, stdout};

gamespec_diagnostic::catalog!("messages");

/// The limit includes notifications, so with a small value slow requests would block edits.
const MAX_CONCURRENT_MESSAGES: usize = 256;
/// The time allowed for writing the last response before the process exits.
const OUTPUT_FLUSH_DELAY: Duration = Duration::from_millis(100);

/// Serves one client on standard input and output, until it sends `exit` or closes the input.
/// `default_locale` applies if the client sends no locale, and `default_memory_bytes` if it sets no `gamespec.memory`.
pub fn serve(solvers: Solvers, default_locale: Locale, default_memory_bytes: u64) -> ExitCode {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(2)
        // Standard input and output take one blocking thread each.
        .max_blocking_threads(workspace::MAX_SOLVE_THREADS + workspace::MAX_REQUEST_THREADS + 2)
        .thread_stack_size(STACK_BYTES)
        .enable_time()
        .build()
        .expect("the system can start a thread");
    let status = runtime.block_on(async {
        let (reader, mut writer) = duplex(1 << 16);
        let (service, socket) =
            server::build_service(solvers, settings::Settings::new(default_locale, default_memory_bytes));
        let server = tower_lsp::Server::new(reader, stdout(), socket);
        let serving = tokio::spawn(server.concurrency_level(MAX_CONCURRENT_MESSAGES).serve(service));
        let status = tokio::select! {
            status = message_filter::forward_messages(BufReader::new(stdin()), &mut writer) => status,
            _ = serving => ExitCode::FAILURE,
        };
        tokio::time::sleep(OUTPUT_FLUSH_DELAY).await;
        status
    });
    // Does not wait for running solves.
    runtime.shutdown_background();
    status
}
