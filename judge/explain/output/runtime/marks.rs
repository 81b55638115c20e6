macro_rules! knight_print { ($($word:tt)*) => { print!("\x1e{}\x1f{}\x1e0\x1f", line!(), format!($($word)*)) } }
macro_rules! knight_println { () => { knight_print!("\n") }; ($($word:tt)*) => { knight_print!("{}\n", format!($($word)*)) } }
