//! The process's own standard input and output.

use std::fs::{File, Metadata};
use std::io;
#[cfg(not(windows))]
use std::os::fd::AsFd as Handle;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Handle;

/// The standard library's own streams would copy every byte and search it for line ends.
pub fn unbuffered<H: Handle>(stream: &H) -> io::Result<File> {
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
    pub fn of(file: &File) -> Kind {
        match file.metadata() {
            Ok(ref about) if about.is_file() => Kind::File { length: about.len() },
            Ok(ref about) if is_pipe(about) => Kind::Pipe,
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
