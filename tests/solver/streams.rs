use super::*;
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;

fn spawn(arguments: &str) -> Child {
    let mut command = dialer(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends each line only after the answer to the one before has come.
fn converse(arguments: &'static str, exchanges: &'static [(&str, &str)]) {
    let (done, finished) = mpsc::channel();
    thread::spawn(move || {
        let mut child = spawn(arguments);
        for &(line, expected) in exchanges {
            child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
            let mut answer = vec![0; expected.len()];
            child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
            assert_eq!(answer, expected.as_bytes());
        }
        done.send(child.wait_with_output().unwrap()).unwrap();
    });
    Assert::new(finished.recv_timeout(PATIENCE).unwrap()).success().stdout("");
}

#[test]
fn each_line_is_answered_before_the_next_is_waited_for() {
    converse("", &[("6 3\n", SIX_THREE), ("5 1\r", "\n5\n"), ("\n0 2\n", "\n04\n06\n")]);
    converse("count", &[("3\n", "46\n"), ("6 3\n", "6\n")]);
}

#[test]
fn non_blocking_streams_are_waited_for() {
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let (stdin, stdout) = (OwnedFd::from(theirs.try_clone().unwrap()), OwnedFd::from(theirs));
    let child = dialer("").stdin(stdin).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
    // The pauses let it find its input empty, and then its output full.
    let pause = || thread::sleep(Duration::from_millis(100));
    pause();
    ours.write_all(b"6 16\n").unwrap();
    ours.shutdown(Shutdown::Write).unwrap();
    pause();
    let mut listing = String::new();
    ours.read_to_string(&mut listing).unwrap();
    Assert::new(child.wait_with_output().unwrap()).success().stderr("");
    assert!(listing == printed("6 16", ""));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    // The last is exactly 16 GiB, which the limit allows.
    for arguments in ["6 22", "6 10000 --no-limit", "6 31 --take 536870912"] {
        let mut child = spawn(arguments);
        let mut start = [0; 4];
        child.stdout.take().unwrap().read_exact(&mut start).unwrap();
        assert_eq!(&start, b"6040");
        Assert::new(child.wait_with_output().unwrap()).success().stderr("");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full")]
fn a_full_disk_is_reported() {
    for arguments in ["6 3", "6 20", "count 3", "show 6 3", "--help"] {
        let full = fs::File::create("/dev/full").unwrap();
        let output = dialer(arguments).stdout(full).output().unwrap();
        Assert::new(output).code(1).stderr(contains("cannot write the output: No space left"));
    }
}

#[test]
fn a_file_gets_the_same_bytes_as_a_pipe() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.txt", std::process::id()));
    let output = dialer("6 18").stdout(fs::File::create(&path).unwrap()).output().unwrap();
    let written = fs::read_to_string(&path).unwrap();
    fs::remove_file(&path).unwrap();
    Assert::new(output).success().stderr("");
    assert!(written == printed("6 18", ""));
}
