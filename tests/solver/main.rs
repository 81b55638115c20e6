//! Black-box tests of the binary. `KNIGHT_DIALER_BIN` names another build to test, such as the
//! bundle's.

mod arguments;
mod counting;
mod input;
mod listing;
mod manual;
mod show;
mod streams;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

const SIX_THREE: &str = "604\n606\n616\n618\n672\n676\n";
/// Turns a hang into a failure; no test measures speed.
const PATIENCE: Duration = Duration::from_secs(120);

fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn binary() -> PathBuf {
    let cargo_build = env!("CARGO_BIN_EXE_knight-dialer").into();
    env::var_os("KNIGHT_DIALER_BIN").unwrap_or(cargo_build).into()
}

/// The binary with `arguments`, which are split at spaces.
fn dialer(arguments: &str) -> Command {
    let mut command = Command::new(binary());
    command.args(arguments.split_whitespace()).current_dir(project_path(""));
    command
}

fn run<T: Into<Vec<u8>>>(arguments: &str, input: T) -> Assert {
    assert_cmd::Command::from_std(dialer(arguments)).write_stdin(input).timeout(PATIENCE).assert()
}

/// What a run prints, which must succeed in silence.
fn printed<T: Into<Vec<u8>>>(arguments: &str, input: T) -> String {
    let assert = run(arguments, input).success().stderr("");
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

/// Exit code 2, and one printable line that holds `cause`.
fn refused(assert: Assert, cause: &str) -> Assert {
    let one_line = predicate::function(|text: &str| {
        text.strip_prefix("knight-dialer: ")
            .and_then(|rest| rest.strip_suffix('\n'))
            .is_some_and(|line| !line.is_empty() && !line.contains(char::is_control))
    });
    assert.code(2).stderr(one_line.and(contains(cause)))
}

fn read(relative: &str) -> String {
    fs::read_to_string(project_path(relative)).unwrap()
}
