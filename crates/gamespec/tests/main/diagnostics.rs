//! The rendering of diagnostics on the command line.

use gamespec_diagnostic::Code;

use crate::support::{CommandOutput, create_command, run_on_game, solve_to_json};

/// Returns a small game that has a diagnostic with `code`.
pub(crate) fn get_sample_game(code: Code) -> &'static str {
    match code {
        Code::Syntax => "state n\nstart 2\nmove when n = 2: n -= 2",
        Code::AmbiguousEffect => "state a, b\nstart (3, 4)\nmove share(k in 1..a - 1): a = k; b = a - k",
        Code::UnknownName => "state stones\nstart 3\nmove when stones > 0: stone -= 1",
        Code::DuplicateName => "const T = 3\nconst T = 4\nstart A\nposition A",
        Code::TypeMismatch => "state n\nstart 3\nmove when n % 2: n -= 1",
        Code::Overflow => "state n\nstart 3\nmove n *= n",
        Code::DivisionByZero => "state n\nstart 1\nmove when n >= 0: n -= 1 // n",
        Code::InexactDivision => "state n\nstart 12\nmove when n > 1: n /= 2",
        Code::OutOfRange => "state n in 0..10\nstart 1\nmove n += 4",
        Code::NoValue => "start A\nposition A: draw\nask plies(A)",
        Code::InvalidValue => {
            "pool race\noutcome a: staked = 5, chance = 60%\noutcome b: staked = 5, chance = 60%"
        }
        Code::Unsupported => "players A, B, C\nstate n\nstart 3\nmove when n > 0: n -= 1\nask label(3)",
        Code::FailedAssert => {
            "state n\nstart 9\nmove take(k in 1..2) when k <= n: n -= k\nassert all(losing(s) for s in [3, 6, 8])"
        }
        Code::UndecidedAssert => "start A\nposition A -> B\nassert winning(A)",
        Code::TooLarge => "state board[1000, 1000] = 0",
        Code::UnanalysedPosition => "start A\nposition A -> B",
        Code::UnreachablePosition => "start A\nposition A\nposition B -> A",
        Code::UnusedRule => "state n\nstart 4\nmove when n > 0: n -= 2\nmove when n == 3: n -= 3",
        Code::IdleMove => {
            "state n\nstart 4\nmove n = ceil(n / 2)\nmove n -= 1\nend when n == 0: last_mover wins"
        }
        Code::EmptyRange => "start A\nposition A\nassert all(k < 0 for k in 9..1)",
        Code::InvalidAllow => "start A\nposition A  # allow: unused-rules",
        Code::NoStart => "state n\nmove when n > 0: n -= 1",
        Code::NotCompiled => {
            "state n\nstart 1500\ndef divisors(m) = [d for d in 1..m if m % d == 0]\nmove take(k in divisors(n)): n -= k"
        }
        Code::EndlessPlay => "start A\nposition A -> B\nposition B -> A",
    }
}

#[test]
fn each_code_matches_its_record() {
    for &code in Code::ALL {
        let run = run_on_game(get_sample_game(code), "check", &[]);
        assert!(run.stderr.contains(&format!("[{code}]")), "{code}: {}", run.stderr);
        run.assert_matches_record(&format!("diagnostics/{code}"));
    }
}

#[test]
fn a_very_long_line_is_truncated_and_keeps_its_column() {
    let line = format!("ask [{}oops{}]", "я,   ".repeat(2000), ", я".repeat(2000));
    let run = run_on_game(format!("start я\nposition я\n{line}"), "check", &[]);
    run.assert_stderr(1, "<stdin>:3:10006");
    assert!(run.stderr.len() < 1500 && run.stderr.contains("^^^^"), "{}", run.stderr);
}

#[test]
fn excess_diagnostics_are_omitted_except_errors() {
    let unreachable: String = (1..3000).map(|n| format!("position {n}\n")).collect();
    let game = format!("start 0\nposition 0\n{unreachable}assert winning(0)");
    let run = run_on_game(&game, "check", &[]);
    run.assert_stderr(1, "error[failed-assert]");
    let total_count = solve_to_json(&game, &[])["diagnostics"].as_array().unwrap().len();
    assert_eq!(run.stderr.matches("<stdin>:").count(), 50);
    assert!(run.stderr.replace(',', "").contains(&format!("and {} more", total_count - 50)));
}

#[test]
fn control_sequences_in_a_file_are_escaped() {
    let game = "start A\nposition A\nask \"\u{1b}[2J\u{9b}\u{202e}\": 1\nask nothing # \u{1b}]0;title\u{7}\n";
    let run = CommandOutput::capture(create_command(&["solve", "-"]).env("CLICOLOR_FORCE", "1"), game);
    let output = run.stdout + &run.stderr;
    assert!(output.contains("\\u{1b}]0;title"), "{output}");
    for sequence in ["\u{1b}[2J", "\u{1b}]", "\u{9b}", "\u{202e}", "\u{7}"] {
        assert!(!output.contains(sequence), "{sequence:?}");
    }
}
