//! The system packages that the tasks need. To add one, add a line to a list.

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::project::answer;
use Probe::{Clang, Header, Program, Python};

/// A Debian package, and how to tell that what it provides is there. Asking for the thing itself,
/// not for the package, accepts one that was installed in another way.
pub struct Need(&'static str, Probe);

enum Probe {
    Program(&'static str),
    Header(&'static str),
    /// Statements that `python3` must run without an error.
    Python(&'static str),
    /// A clang of this major version or a later one.
    Clang(u32),
}

/// What it takes to bind a library for Python.
pub const BUILD: &[Need] = &[
    Need("clang-19", Clang(19)),
    Need("g++", Program("g++")),
    Need("cmake", Program("cmake")),
    Need("ninja-build", Program("ninja")),
    Need("python3", Python("import sys; assert sys.version_info >= (3, 10)")),
    Need("python3-dev", Python(HAS_PYTHON_HEADERS)),
];

pub const VENV: &[Need] = &[Need("python3-venv", Python("import ensurepip, venv"))];

pub const MAVEN: &[Need] = &[Need("maven", Program("mvn"))];

pub const CHECKS: &[Need] = &[
    Need("clang-19", Program("clang-19")),
    Need("clang-22", Program("clang-22")),
    Need("clang-format-19", Program("clang-format-19")),
    Need("git", Program("git")),
    Need("pkg-config", Program("pkg-config")),
    Need("valgrind", Program("valgrind")),
    Need("libbox2d-dev", Header("box2d/box2d.h")),
    Need("libsqlite3-dev", Header("sqlite3.h")),
    Need("libtinyxml2-dev", Header("tinyxml2.h")),
    Need("zlib1g-dev", Header("zlib.h")),
];

pub const HAS_PYTHON_HEADERS: &str =
    "import sysconfig; open(sysconfig.get_path('include') + '/Python.h').close()";

impl Probe {
    fn passes(&self, shell: &Shell) -> bool {
        match *self {
            Program(name) => which::which(name).is_ok(),
            Header(name) => {
                answer(cmd!(shell, "g++ -M -x c++ -include {name} /dev/null")).is_some()
            }
            Python(code) => answer(cmd!(shell, "python3 -c {code}")).is_some(),
            Clang(oldest) => {
                let mut names = (oldest..oldest + 30).map(|major| format!("clang-{major}"));
                names.any(|name| which::which(name).is_ok())
                    || answer(cmd!(shell, "clang -dumpversion"))
                        .and_then(|version| version.split('.').next()?.parse::<u32>().ok())
                        .is_some_and(|major| major >= oldest)
            }
        }
    }
}

fn missing(shell: &Shell, lists: &[&[Need]]) -> Vec<&'static str> {
    let unmet = lists.iter().copied().flatten().filter(|Need(_, probe)| !probe.passes(shell));
    let mut packages: Vec<_> = unmet.map(|Need(package, _)| *package).collect();
    packages.sort_unstable();
    packages.dedup();
    packages
}

fn apt_install(shell: &Shell, sudo: Option<&str>, packages: &[&str]) -> Result<()> {
    // `sudo` drops the environment, so `env` sets the variable after it.
    let words: Vec<_> =
        sudo.into_iter().chain(["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]).collect();
    let apt = || shell.cmd(words[0]).args(&words[1..]);
    // One unreachable source fails the update, though the others may have all that is wanted.
    apt().arg("update").ignore_status().run()?;
    Ok(apt().args(["install", "-y", "--no-install-recommends"]).args(packages).run()?)
}

/// Installs whatever is missing from the lists.
pub fn install(shell: &Shell, lists: &[&[Need]]) -> Result<()> {
    let packages = missing(shell, lists);
    if packages.is_empty() {
        return Ok(());
    }
    let names = packages.join(" ");
    let is_root = answer(cmd!(shell, "id -u")).as_deref() == Some("0");
    let advice = format!(
        "could not install the missing packages. On Debian, run this as root:\n\n    \
         apt-get update && apt-get install -y {names}\n\nThe cause"
    );
    eprintln!("Installing these Debian packages, which are missing: {names}");
    apt_install(shell, (!is_root).then_some("sudo"), &packages).context(advice)?;
    let left = missing(shell, lists).join(" ");
    ensure!(left.is_empty(), "installed {left}, but it is not found: does PATH hide it?");
    Ok(())
}

/// Installs the parts of the Rust toolchain that a minimal profile leaves out.
pub fn install_rust_components(shell: &Shell) -> Result<()> {
    for (component, subcommand) in [("rustfmt", "fmt"), ("clippy", "clippy")] {
        if answer(cmd!(shell, "cargo {subcommand} --version")).is_some() {
            continue;
        }
        eprintln!("Installing the Rust component {component}, which is missing");
        if let Err(cause) = cmd!(shell, "rustup component add {component}").run() {
            bail!("{cause}. With rustup installed, run:\n\n    rustup component add {component}");
        }
    }
    Ok(())
}
