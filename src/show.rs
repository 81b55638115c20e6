//! Draws the keypad and the tree of moves, in 80 columns and without colour.

use crate::count;
use crate::keypad::{GRID, Key, KeySet, Keypad, key_of, label_of};
use crate::query::{CountQuery, ListQuery};
use crate::text::readable;

/// A row takes four columns a move, then the finished number: 16 digits take 79 columns.
const DEEPEST: usize = 16;
/// How deep a tree is drawn when its numbers would not fit beside it.
const CUT_DEPTH: usize = 8;
const MAX_ROWS: usize = 40;

pub fn draw(keypad: Keypad, pair: ListQuery) -> String {
    let total = count::exactly(keypad, CountQuery::from(pair));
    let mut tree = Tree {
        keypad,
        hops: pair.hops,
        depth: if pair.hops <= DEEPEST { pair.hops } else { CUT_DEPTH },
        rows: Vec::new(),
    };
    if total != "0" {
        let start = label(pair.start);
        tree.grow(pair.start, &start, start.clone(), " ");
    }
    let rows: String = tree.rows.iter().map(|row| format!("{row}\n")).collect();
    let gap = if rows.is_empty() { "" } else { "\n" };
    let summary = tree.summary(pair, &total);
    format!("{}\n{rows}{gap}{summary}\n", draw_keypad(keypad, pair.start))
}

fn label(key: Key) -> String {
    char::from(label_of(key)).to_string()
}

fn draw_keypad(keypad: Keypad, start: Key) -> String {
    let reached = keypad.moves(start);
    let cell = |&face: &u8| match key_of(face) {
        Some(key) if key == start && !keypad.open().has(key) => "[x]".to_owned(),
        Some(key) if !keypad.open().has(key) => " x ".to_owned(),
        Some(key) if key == start => format!("[{key}]"),
        Some(key) if reached.has(key) => format!("({key})"),
        _ => format!(" {} ", char::from(face)),
    };
    let any_blocked = keypad.open().iter().count() < 10;
    let legend = [
        "[ ] the start",
        "( ) one knight's move away",
        if any_blocked { " x  blocked" } else { "" },
        "",
    ];
    let row = |(faces, note): (&[u8; 3], &str)| {
        let cells: Vec<String> = faces.iter().map(cell).collect();
        format!("{}     {note}", cells.join(" ")).trim_end().to_owned() + "\n"
    };
    GRID.iter().zip(legend).map(row).collect()
}

struct Tree {
    keypad: Keypad,
    hops: usize,
    depth: usize,
    rows: Vec<String>,
}

impl Tree {
    /// Draws all below `key`. `row` is drawn up to that key; `indent` stands under it on later rows.
    fn grow(&mut self, key: Key, number: &str, row: String, indent: &str) {
        if number.len() == self.depth {
            let unfinished = if self.depth < self.hops { "..." } else { "" };
            self.rows.push(format!("{row}  {number}{unfinished}"));
            return;
        }
        let moves = self.keypad.moves(key);
        for next in moves.iter() {
            if self.rows.len() == MAX_ROWS {
                return;
            }
            let is_last = moves.above(next) == KeySet::default();
            let branch = match (moves.lowest() == Some(next), is_last) {
                (true, true) => format!("{row}───{next}"),
                (true, false) => format!("{row}─┬─{next}"),
                (false, false) => format!("{indent} ├─{next}"),
                (false, true) => format!("{indent} └─{next}"),
            };
            let indent = format!("{indent} {}  ", if is_last { ' ' } else { '│' });
            self.grow(next, &format!("{number}{next}"), branch, &indent);
        }
    }

    fn summary(&self, ListQuery { start, hops }: ListQuery, total: &str) -> String {
        if !self.keypad.open().has(start) {
            return format!("No numbers: {start} is blocked.");
        }
        if self.rows.is_empty() {
            return format!("No numbers: {start} has no moves.");
        }
        let plural = |count: &str| if count == "1" { "" } else { "s" };
        let digits = readable(hops);
        let all = format!(
            "{} number{} of {digits} digit{}",
            readable(total),
            plural(total),
            plural(&digits)
        );
        let drawn = self.rows.len();
        if self.depth < hops {
            let branches = CountQuery::from(ListQuery { start, hops: self.depth });
            let branches = count::exactly(self.keypad, branches);
            let cut = readable(hops - self.depth);
            return format!(
                "In all: {all}.\nDrawn: {drawn} of the {branches} branches at digit {CUT_DEPTH}. Left out: the {cut} digits after it."
            );
        }
        match total.parse::<usize>().map(|total| total - drawn) {
            Ok(left_out @ 1..) => {
                format!("{all}: the first {drawn} are drawn, {} left out.", readable(left_out))
            }
            _ => format!("{all}."),
        }
    }
}
