//! The one progress line of a long listing.

use std::io::{self, IoSlice, Stderr, Write};
use std::time::{Duration, Instant};

const QUIET_START: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);
const CLEAR_LINE: &str = "\r\x1b[K";

/// A sink that reports what it writes to a progress line, if there is one.
pub struct Metered<W> {
    sink: W,
    progress: Option<Progress<Stderr>>,
}

impl<W> Metered<W> {
    pub fn new(sink: W, shows_progress: bool) -> Metered<W> {
        Metered { sink, progress: shows_progress.then(|| Progress::new(io::stderr())) }
    }

    pub fn announce(&mut self, bytes: impl FnOnce() -> f64, share_read: f64) {
        if let Some(progress) = &mut self.progress {
            progress.start_batch(bytes(), share_read, Instant::now());
        }
    }

    pub fn hide_progress(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.clear();
        }
    }
}

impl<W: Write> Write for Metered<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[IoSlice::new(bytes)])
    }

    fn write_vectored(&mut self, pieces: &[IoSlice]) -> io::Result<usize> {
        let written = self.sink.write_vectored(pieces)?;
        if let Some(progress) = &mut self.progress {
            progress.advance(written, Instant::now());
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

/// Time spent waiting for input is not work, so the clock runs only within a batch.
struct Progress<T: Write> {
    terminal: T,
    announced: f64,
    estimated_total: f64,
    written: f64,
    worked: Duration,
    last_tick: Instant,
    next_draw: Duration,
    visible: bool,
}

impl<T: Write> Progress<T> {
    fn new(terminal: T) -> Progress<T> {
        Progress {
            terminal,
            announced: 0.0,
            estimated_total: 0.0,
            written: 0.0,
            worked: Duration::ZERO,
            last_tick: Instant::now(),
            next_draw: QUIET_START,
            visible: false,
        }
    }

    /// Announces `bytes` more output. The input not yet read is taken to be like `share_read`.
    fn start_batch(&mut self, bytes: f64, share_read: f64, now: Instant) {
        self.announced += bytes;
        self.estimated_total = self.announced / share_read;
        self.last_tick = now;
    }

    fn clear(&mut self) {
        if self.visible {
            self.print("");
            self.visible = false;
        }
    }

    fn advance(&mut self, bytes: usize, now: Instant) {
        self.written += bytes as f64;
        self.worked += now - self.last_tick;
        self.last_tick = now;
        if self.worked >= self.next_draw {
            self.next_draw = self.worked + REDRAW;
            self.visible = true;
            self.print(&self.line());
        }
    }

    fn line(&self) -> String {
        let total = self.estimated_total.max(self.written);
        let percent = (100.0 * self.written / total).floor();
        let rate = self.written / self.worked.as_secs_f64();
        let left = time_left((total - self.written) / rate);
        format!("{percent:3}%  {:.0} MB/s  {left} left", rate / 1e6)
    }

    fn print(&mut self, line: &str) {
        // A lost terminal is no reason to stop the listing.
        let _ = self.terminal.write_all(format!("{CLEAR_LINE}{line}").as_bytes());
    }
}

impl<T: Write> Drop for Progress<T> {
    fn drop(&mut self) {
        self.clear();
    }
}

fn time_left(seconds: f64) -> String {
    match seconds.ceil() as u64 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds @ ..31_536_000 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        _ => "over a year".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the terminal gets when each batch, begun at a given second, writes 1 GB of its 2.
    fn shown(batches: &[(f64, f64)], share_read: f64) -> String {
        let mut terminal = Vec::new();
        let zero = Instant::now();
        let mut progress = Progress::new(&mut terminal);
        for &(start, end) in batches {
            progress.start_batch(2e9, share_read, zero + Duration::from_secs_f64(start));
            progress.advance(1_000_000_000, zero + Duration::from_secs_f64(end));
        }
        drop(progress);
        String::from_utf8(terminal).unwrap().replace(CLEAR_LINE, "|")
    }

    #[test]
    fn long_work_shows_percent_rate_and_time_left_then_clears() {
        assert_eq!(shown(&[(0.0, 2.0)], 1.0), "| 50%  500 MB/s  2 s left|");
        assert_eq!(shown(&[(0.0, 2.0)], 0.02), "|  1%  500 MB/s  3 min 18 s left|");
    }

    #[test]
    fn the_total_grows_with_each_batch() {
        let lines = "| 50%  500 MB/s  2 s left| 50%  500 MB/s  4 s left|";
        assert_eq!(shown(&[(0.0, 2.0), (7.0, 9.0)], 1.0), lines);
    }

    #[test]
    fn time_left_is_rounded_up_and_told_in_two_units() {
        let told = [59.0, 59.1, 3599.0, 3600.0, 9000.0, 31_535_999.0, 4e7].map(time_left);
        let hours = ["1 h 0 min", "2 h 30 min", "8759 h 59 min", "over a year"];
        assert_eq!(told[..3], ["59 s", "1 min 0 s", "59 min 59 s"]);
        assert_eq!(told[3..], hours);
    }

    #[test]
    fn short_work_shows_nothing_however_long_the_input_takes() {
        assert_eq!(shown(&[(5.0, 5.4), (60.0, 60.4)], 1.0), "");
    }
}
