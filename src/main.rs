//! Lists and counts the numbers that a chess knight can dial on a phone keypad.
//!
//! Data goes one way: bytes (`input`), queries (`query`), an answer (`list`, `count` or `show`),
//! bytes (`output`).

#![forbid(unsafe_code)]

mod cli;
mod commands;
mod count;
mod failure;
mod help;
mod input;
mod keypad;
mod list;
mod output;
mod progress;
mod query;
mod show;
mod streams;
#[cfg(test)]
mod testing;
mod text;
mod tuning;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::parse(env::args_os().skip(1)).and_then(commands::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
