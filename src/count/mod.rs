//! Counts numbers in O(log N) steps, as remainders or exactly, by powers of the move matrix.

mod exact;
mod powers;
mod remainder;
mod states;
#[cfg(test)]
mod tests;

pub use self::exact::Exact;
use self::powers::Powers;
pub use self::remainder::Remainder;
use self::states::States;
use crate::keypad::{KEYS, Keypad};
use crate::query::CountQuery;

pub trait Arithmetic {
    type Number: Clone;
    /// The radix is 2 to this power. A large one suits numbers that are cheap to keep.
    const RADIX_BITS: u32;

    fn number(&self, value: u64) -> Self::Number;
    /// The sum of the products of at most `KEYS` pairs.
    fn dot(&self, left: &[Self::Number], right: &[Self::Number]) -> Self::Number;
    fn append_decimal(number: &Self::Number, text: &mut Vec<u8>);
}

/// The whole keypad's number of states. Loops of so small a fixed size are unrolled.
const FEW_STATES: usize = 4;

/// Answers queries with the smaller of two matrix sizes that holds the keypad's states.
pub enum Counter<A: Arithmetic> {
    Few(Box<Powers<A, FEW_STATES>>),
    Many(Box<Powers<A, KEYS>>),
}

impl<A: Arithmetic> Counter<A> {
    pub fn new(keypad: Keypad, arithmetic: A) -> Counter<A> {
        let states = States::of(&keypad);
        if states.moves.len() <= FEW_STATES {
            Counter::Few(Box::new(Powers::new(keypad, &states, arithmetic)))
        } else {
            Counter::Many(Box::new(Powers::new(keypad, &states, arithmetic)))
        }
    }

    pub fn count(&mut self, query: CountQuery) -> A::Number {
        match self {
            Counter::Few(powers) => powers.count(query),
            Counter::Many(powers) => powers.count(query),
        }
    }
}

/// The whole count, in decimal.
pub fn exactly(keypad: Keypad, query: CountQuery) -> String {
    let mut digits = Vec::new();
    Exact::append_decimal(&Counter::new(keypad, Exact).count(query), &mut digits);
    digits.into_iter().map(char::from).collect()
}
