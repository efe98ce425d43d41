//! Checks the dependencies between crates against `docs/architecture.md`.

use std::process::Command;

use serde_json::Value;

use crate::support::{find_files, get_repository_root};

/// Returns the workspace crates that crate `name` may depend on, or `None` for all.
fn get_allowed_dependencies(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        "gamespec" => return None,
        "grammar" | "diagnostic" => &[],
        "syntax" => &["diagnostic", "grammar"],
        "model" => &["diagnostic"],
        "plugin" | "ir" => &["diagnostic", "model"],
        "jit" => &["ir", "model"],
        "engine" => &["diagnostic", "ir", "jit", "model"],
        "testing" => &["check", "model", "syntax"],
        "check" => &["diagnostic", "model", "plugin", "syntax"],
        "game" => &["diagnostic", "engine", "ir", "model", "plugin"],
        "analysis" => &["check", "diagnostic", "model", "plugin", "syntax"],
        "render" => &["diagnostic", "plugin"],
        "lsp" => &["analysis", "diagnostic", "model", "plugin", "render"],
        solver if solver.starts_with("solver-") => {
            &["diagnostic", "engine", "game", "ir", "jit", "model", "plugin"]
        }
        other => panic!("say here what the new crate `{other}` may use"),
    })
}

/// Name prefixes of libraries, with the only crates that may depend on them.
const RESTRICTED_LIBRARIES: [(&str, &[&str]); 6] = [
    ("salsa", &["analysis"]),
    ("tokio", &["lsp"]),
    ("tower-lsp", &["lsp"]),
    ("cranelift", &["jit"]),
    ("pest", &["grammar", "syntax"]),
    ("clap", &["gamespec"]),
];

#[test]
fn dependencies_follow_the_layers() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
    let output =
        Command::new(env!("CARGO")).args(arguments).current_dir(get_repository_root()).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert!(packages.len() > 10);
    for package in packages {
        let name = package["name"].as_str().unwrap().trim_start_matches("gamespec-");
        // Development dependencies are unrestricted.
        for dependency in package["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|dependency| dependency["kind"] != "dev")
        {
            let dependency_name = dependency["name"].as_str().unwrap();
            let permitted = match dependency_name.strip_prefix("gamespec-") {
                Some(workspace_crate) => {
                    get_allowed_dependencies(name).is_none_or(|allowed| allowed.contains(&workspace_crate))
                }
                None => RESTRICTED_LIBRARIES
                    .iter()
                    .all(|(library, users)| !dependency_name.starts_with(library) || users.contains(&name)),
            };
            assert!(permitted, "`{name}` must not use `{dependency_name}`");
        }
    }
}

#[test]
fn only_the_solver_list_imports_solvers() {
    for path in find_files(&get_repository_root().join("crates/gamespec/src"), "rs") {
        let imports_solver = std::fs::read_to_string(&path).unwrap().contains("gamespec_solver_");
        assert_eq!(imports_solver, path.ends_with("solvers.rs"), "{path:?}");
    }
}
