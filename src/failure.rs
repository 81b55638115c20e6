//! Why a run stops early, and the exit code that each reason gets.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    /// A wrong argument, bad input or a request past a limit, as one printable line.
    Refused(String),
    /// Standard output failed. No `From` leads here, so a failed read cannot be taken for this.
    Write(io::Error),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Failure::Refused(message) => (message, 2),
            // The reader has all that it wants, as with `| head`.
            Failure::Write(error) if error.kind() == ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Failure::Write(error) => (format!("cannot write the output: {error}"), 1),
        };
        // If standard error is broken too, the exit code still tells.
        let _ = writeln!(io::stderr(), "knight-dialer: {message}");
        ExitCode::from(code)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Refused(message)
    }
}
