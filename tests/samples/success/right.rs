const MOVES: [&str; 10] = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"];

fn dial(number: &str, hops: usize) {
    if number.len() == hops {
        return println!("{number}");
    }
    let last: usize = number[number.len() - 1..].parse().unwrap();
    for key in MOVES[last].chars() {
        dial(&format!("{number}{key}"), hops);
    }
}

fn main() {
    for (index, line) in std::io::stdin().lines().map(Result::unwrap).enumerate() {
        if index > 0 {
            println!();
        }
        dial(&line[..1], line[2..].parse().unwrap());
    }
}
