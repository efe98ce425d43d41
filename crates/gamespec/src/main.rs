fn main() -> std::process::ExitCode {
    gamespec::run()
}
