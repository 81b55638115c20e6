//! A sample in a typical student's style: a vector of strings, and `println!`.

use std::io::{self, BufRead};

const MOVES: &[&str] = &["46", "68", "79", "48", "039", "", "017", "26", "13", "24"];

fn dial(number: String, key: usize, hops: usize, found: &mut Vec<String>) {
    if number.len() == hops {
        return found.push(number);
    }
    for next in MOVES[key].chars() {
        dial(format!("{number}{next}"), next as usize - '0' as usize, hops, found);
    }
}

fn main() {
    for (index, line) in io::stdin().lock().lines().enumerate() {
        let line = line.unwrap();
        let fields: Vec<usize> = line.split_whitespace().map(|f| f.parse().unwrap()).collect();
        let mut found = Vec::new();
        dial(fields[0].to_string(), fields[0], fields[1], &mut found);
        if index > 0 {
            println!();
        }
        for number in found {
            println!("{number}");
        }
    }
}
