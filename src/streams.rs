//! The process's own standard input and output.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
#[cfg(not(windows))]
use std::os::fd::AsFd as Handle;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Handle;
use std::thread;
use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_micros(50);
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// A terminal gets the standard library's own stream, which alone writes a Windows console's UTF-16.
pub fn standard_output() -> io::Result<(Box<dyn Write>, Kind)> {
    if io::stdout().is_terminal() {
        return Ok((Box::new(io::stdout()), Kind::Other));
    }
    let file = unbuffered(&io::stdout())?;
    let kind = Kind::of(&file);
    Ok((Box::new(file), kind))
}

pub fn standard_input() -> io::Result<(Box<dyn Read>, Kind)> {
    if io::stdin().is_terminal() {
        return Ok((Box::new(io::stdin()), Kind::Other));
    }
    unbuffered(&io::stdin()).map(reader)
}

pub fn reader(file: File) -> (Box<dyn Read>, Kind) {
    let kind = Kind::of(&file);
    (Box::new(file), kind)
}

/// Repeats a read or a write that was interrupted, or that found a non-blocking stream not ready.
/// The standard library has no `poll`, so it sleeps, a little longer each time.
pub fn with_retries<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut wait = FIRST_WAIT;
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                thread::sleep(wait);
                wait = LONGEST_WAIT.min(2 * wait);
            }
            result => return result,
        }
    }
}

/// The standard library's own streams would copy every byte and search it for line ends.
fn unbuffered<H: Handle>(stream: &H) -> io::Result<File> {
    #[cfg(not(windows))]
    let handle = stream.as_fd();
    #[cfg(windows)]
    let handle = stream.as_handle();
    handle.try_clone_to_owned().map(File::from)
}

#[derive(Clone, Copy)]
pub enum Kind {
    File {
        length: u64,
    },
    Pipe,
    /// A terminal, a device or a socket.
    Other,
}

impl Kind {
    fn of(file: &File) -> Kind {
        match file.metadata() {
            Ok(about) if about.is_file() => Kind::File { length: about.len() },
            Ok(about) if is_pipe(&about) => Kind::Pipe,
            _ => Kind::Other,
        }
    }

    pub fn length(self) -> Option<u64> {
        match self {
            Kind::File { length } => Some(length),
            _ => None,
        }
    }
}

#[cfg(unix)]
fn is_pipe(about: &Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&about.file_type())
}

#[cfg(not(unix))]
fn is_pipe(_: &Metadata) -> bool {
    false
}
