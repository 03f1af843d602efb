//! `cargo xtask test`: every check, the quickest first.

use std::{env, iter};

use anyhow::Result;
use xshell::cmd;

use crate::project::{Profile, Project};
use crate::venv::Venv;
use crate::{needs, pythons};

const NATIVE_SOURCE: &[&str] = &[
    "crates/*/runtime/**/*.[ch]",
    "crates/*/runtime/**/*.[ch]pp",
    "examples/*/*.[ch]",
    "examples/*/*.[ch]pp",
    "tests/graph/*.[ch]pp",
];

/// The examples import generated modules, so their own tests check their types.
const PYTHON_SOURCE: &[&str] = &["crates/*/runtime/**/*.py", "bench/**/*.py", "xtask/*.py"];

pub fn run(project: &Project, pytest_arguments: &[String]) -> Result<()> {
    let shell = &project.shell;
    needs::install(shell, &[needs::BUILD, needs::VENV, needs::CHECKS])?;
    needs::install_rust_components(shell)?;
    let venv = Venv::install(project)?;
    let oldest = pythons::provide(project, &venv, &pythons::OLDEST)?;
    let new = pythons::provide(project, &venv, &pythons::NEW)?;

    let path = env::var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths(iter::once(venv.bin).chain(env::split_paths(&path)))?);

    let native_source = project.files(NATIVE_SOURCE)?;
    let python_source = project.files(PYTHON_SOURCE)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "clang-format-19 --dry-run -Werror {native_source...}").run()?;
    cmd!(shell, "ruff format --check").run()?;
    cmd!(shell, "ruff check").run()?;
    cmd!(shell, "mypy --strict {python_source...}").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo test --locked --workspace").run()?;

    // pytest.ini names the folder, so that a path among the arguments narrows the run.
    cmd!(shell, "pytest -n 2 {pytest_arguments...}")
        .env("BINDWRIGHT", project.build(Profile::Debug)?)
        .env("BINDWRIGHT_TEST_PYTHONS", env::join_paths([oldest, new])?)
        .run()?;
    Ok(())
}
