//! The texts of `--help` and `--version`.

/// Spelt out, since dredd's build has no Cargo to supply it.
pub const VERSION: &str = "knight-dialer 0.3.0\n";

pub const HELP: &str = "\
Lists and counts the numbers that a chess knight can dial on a phone keypad.
HOPS and N count digits, not moves.

Usage:
  knight-dialer [FILE]            list for each `START HOPS` line of FILE
  knight-dialer START HOPS        list for one pair (HOPS up to 10,000)
  knight-dialer count [START] N   count, from START or from any key (N to 10^18)
  knight-dialer count [FILE]      count for each `N` or `START HOPS` line
  knight-dialer show START HOPS   draw the keypad and the tree of moves
With no FILE, or with `-`, it reads standard input.

For all three:
  --blocked KEYS   keys never started on or landed on, such as 4,6
For listing:
  --skip K         leave out the first K numbers of each pair
  --take N         list at most N numbers of each pair
  --no-limit       allow a pair's listing to pass 16 GiB
For counting, where the default is a REMAINDER, modulo 1,000,000,007:
  --mod M          the remainder modulo M, from 1 to 2^64 - 1
  --exact          the whole number, for N up to 100,000
  -h, --help       this text
  -V, --version    the version

Examples:
  printf '6 3\\n0 4\\n' | knight-dialer
  knight-dialer 6 3 --blocked 0
  knight-dialer 6 100 --skip 1000000 --take 3
  knight-dialer count 5000
  knight-dialer count 6 200 --exact
  knight-dialer show 6 3

Exit code: 0 done, 1 the output could not be written, 2 bad argument or input.
";
