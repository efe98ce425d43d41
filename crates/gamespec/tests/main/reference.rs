//! Checks that the reference pages list every function, statement, code, command and option.

use std::fs;

use expect_test::expect_file;
use gamespec_diagnostic::{Code, Severity};
use gamespec_plugin::localize_doc;
use itertools::Itertools;

use crate::support::{CommandOutput, create_command, get_repository_root};

fn read_page(name: &str) -> String {
    fs::read_to_string(get_repository_root().join("docs").join(name)).unwrap()
}

/// Returns each table's name, with the signature and description of each function that is in no earlier table.
fn build_function_tables() -> Vec<(&'static str, Vec<(String, String)>)> {
    let built_in = gamespec_check::FUNCTIONS
        .iter()
        .map(|entry| (entry.get_signature().to_string(), entry.get_description().to_string()));
    let mut tables = vec![("built in", built_in.collect_vec())];
    let solvers = gamespec::solvers();
    for solver in solvers.iter() {
        let description = solver.description();
        let rows = description.functions.iter().map(|function| {
            let parameters = function.parameters.iter().map(|(name, _)| name).join(", ");
            (format!("{}({parameters})", function.name), localize_doc(&solvers, function.doc).to_string())
        });
        let new = rows.filter(|row| tables.iter().all(|(_, earlier)| !earlier.contains(row))).collect();
        tables.push((description.name, new));
    }
    tables
}

#[test]
fn the_function_tables_are_the_solvers_own_descriptions() {
    let mut text = read_page("language.md");
    for (name, rows) in build_function_tables() {
        let marker = format!("<!-- functions: {name} -->\n");
        let start = text.find(&marker).unwrap_or_else(|| panic!("no {marker}")) + marker.len();
        let end = start + text[start..].find("<!-- end -->").unwrap();
        let rows = rows.iter().map(|(signature, doc)| format!("| `{signature}` | {doc} |")).join("\n");
        text.replace_range(start..end, &format!("| Function | Gives |\n|---|---|\n{rows}\n\n"));
    }
    expect_file![get_repository_root().join("docs/language.md")].assert_eq(&text);
}

#[test]
fn every_statement_is_named() {
    let (page, solvers) = (read_page("language.md"), gamespec::solvers());
    let solver_keywords =
        solvers.iter().flat_map(|solver| &solver.description().statements).map(|form| form.word);
    for keyword in gamespec_check::STATEMENTS.iter().map(|entry| entry.name).chain(solver_keywords) {
        assert!(
            page.contains(&format!("`{keyword} ")) || page.contains(&format!("`{keyword}`")),
            "{keyword}"
        );
    }
}

#[test]
fn every_code_is_listed_under_its_severity() {
    let page = read_page("diagnostics.md");
    for (heading, severity) in
        [("Errors", Severity::Error), ("Warnings", Severity::Warning), ("Information", Severity::Information)]
    {
        let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
        let listed = section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        let codes = Code::ALL.iter().filter(|code| code.severity() == severity).map(|code| code.name());
        assert_eq!(listed.collect_vec(), codes.collect_vec());
    }
}

#[test]
fn every_command_and_option_is_named() {
    let page = read_page("command-line.md");
    let help = |arguments: &[&str]| {
        CommandOutput::capture(create_command(arguments).arg("--help"), "").expect_success()
    };
    let overview = help(&[]);
    let listing = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> =
        listing.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"solve"));
    for command in commands {
        assert!(page.contains(&format!("`{command}")), "{command}");
        for line in help(&[command]).lines().map(str::trim_start).filter(|line| line.starts_with("--")) {
            let option = line.split_whitespace().next().unwrap();
            assert!(page.contains(option), "{command} {option}");
        }
    }
}
