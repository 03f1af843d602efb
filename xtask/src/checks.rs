//! `cargo xtask test`: every check, the quickest first.

use std::{env, iter};

use anyhow::Result;
use xshell::cmd;

use crate::project::{Profile, Project};
use crate::venv::Venv;
use crate::{dotnets, jdks, needs, pythons};

const NATIVE_SOURCE: &[&str] = &[
    "crates/*/runtime/**/*.[ch]",
    "crates/*/runtime/**/*.[ch]pp",
    "examples/*/*.[ch]",
    "examples/*/*.[ch]pp",
    "tests/graph/*.[ch]pp",
];

const JAVA_SOURCE: &[&str] =
    &["crates/*/runtime/**/*.java", "tests/**/*.java", "examples/**/*.java", "bench/**/*.java"];

const CSHARP_SOURCE: &[&str] =
    &["crates/*/runtime/**/*.cs", "tests/**/*.cs", "examples/**/*.cs", "bench/**/*.cs"];

/// The examples import generated modules, so their own tests check their types.
const PYTHON_SOURCE: &[&str] = &["crates/*/runtime/**/*.py", "bench/**/*.py", "xtask/*.py"];

pub fn run(project: &Project, pytest_arguments: &[String]) -> Result<()> {
    let shell = &project.shell;
    needs::install(shell, &[needs::BUILD, needs::VENV, needs::CHECKS])?;
    needs::install_rust_components(shell)?;
    let venv = Venv::install(project)?;
    let oldest_python = pythons::provide(project, &venv, &pythons::OLDEST)?;
    let new_python = pythons::provide(project, &venv, &pythons::NEW)?;
    let oldest_jdk = jdks::provide(project, &venv, &jdks::OLDEST)?;
    let new_jdk = jdks::provide(project, &venv, &jdks::NEW)?;
    let oldest_dotnet = dotnets::provide(project, &venv, dotnets::OLDEST)?;
    let new_dotnet = dotnets::provide(project, &venv, dotnets::NEW)?;

    let path = env::var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths(iter::once(venv.bin).chain(env::split_paths(&path)))?);

    let native_source = project.files(NATIVE_SOURCE)?;
    let java_source = project.files(JAVA_SOURCE)?;
    let csharp_source = project.files(CSHARP_SOURCE)?;
    let python_source = project.files(PYTHON_SOURCE)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "clang-format-19 --dry-run -Werror {native_source...} {java_source...}").run()?;
    cmd!(shell, "ruff format --check").run()?;
    cmd!(shell, "ruff check").run()?;
    cmd!(shell, "mypy --strict {python_source...}").run()?;
    dotnets::command(shell, &new_dotnet)
        .args(["format", "whitespace", ".", "--folder", "--verify-no-changes", "--include"])
        .args(csharp_source)
        .run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo test --locked --workspace").run()?;

    // pytest.ini names the folder, so that a path among the arguments narrows the run.
    cmd!(shell, "pytest -n 2 {pytest_arguments...}")
        .env("BINDWRIGHT", project.build(Profile::Debug)?)
        .env("BINDWRIGHT_TEST_PYTHONS", env::join_paths([oldest_python, new_python])?)
        .env("JAVA_HOME", new_jdk)
        .env("BINDWRIGHT_TEST_OLDEST_JDK", oldest_jdk)
        .env("DOTNET_ROOT", new_dotnet)
        .env("BINDWRIGHT_TEST_OLDEST_DOTNET", oldest_dotnet)
        .run()?;
    Ok(())
}
