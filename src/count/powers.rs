//! The counting algorithm, for any arithmetic.
//!
//! With M the matrix of moves between states, the counts for N digits are M^(N-1) times a
//! vector of ones. N-1 is read in a radix, and M^(digit * radix^place) is kept once worked out,
//! so a query costs one product of a matrix and a vector for each place.

use super::Arithmetic;
use super::states::States;
use crate::keypad::{KEYS, KeySet, Keypad};
use crate::query::CountQuery;
use std::array::from_fn;

type Matrix<A, const SIZE: usize> = [[<A as Arithmetic>::Number; SIZE]; SIZE];

/// `SIZE` is at least the number of states; the spare ones have no keys and no moves.
pub struct Powers<A: Arithmetic, const SIZE: usize> {
    arithmetic: A,
    open: KeySet,
    state_of_key: [Option<usize>; KEYS],
    keys_in_state: [A::Number; SIZE],
    /// `table[place][digit - 1]` is M^(digit * radix^place).
    table: Vec<Vec<Matrix<A, SIZE>>>,
}

impl<A: Arithmetic, const SIZE: usize> Powers<A, SIZE> {
    pub fn new(keypad: Keypad, states: &States, arithmetic: A) -> Self {
        let keys_in = |state| states.of_key.iter().filter(|&&of| of == Some(state)).count();
        let moves = |from: usize, to: usize| states.moves.get(from)?.get(to).copied();
        let matrix = from_fn(|from| from_fn(|to| arithmetic.number(moves(from, to).unwrap_or(0))));
        Powers {
            open: keypad.open(),
            state_of_key: states.of_key,
            keys_in_state: from_fn(|state| arithmetic.number(keys_in(state) as u64)),
            table: vec![vec![matrix]],
            arithmetic,
        }
    }

    pub fn count(&mut self, query: CountQuery) -> A::Number {
        match (query.start, query.hops - 1) {
            (Some(key), 0) => self.arithmetic.number(self.open.has(key).into()),
            (None, 0) => self.arithmetic.number(self.open.iter().count() as u64),
            (Some(key), moves) => match self.state_of_key[key] {
                Some(state) => self.ways(moves)[state].clone(),
                None => self.arithmetic.number(0),
            },
            (None, moves) => {
                let ways = self.ways(moves);
                self.arithmetic.dot(&self.keys_in_state, &ways)
            }
        }
    }

    /// For each state, the ways to make `moves` moves from one of its keys.
    fn ways(&mut self, mut moves: u64) -> [A::Number; SIZE] {
        let mut ways = from_fn(|_| self.arithmetic.number(1));
        let mut place = 0;
        while moves > 0 {
            let digit = (moves % (1 << A::RADIX_BITS)) as usize;
            if digit > 0 {
                if self.table.get(place).is_none_or(|powers| powers.len() < digit) {
                    self.extend_table(place, digit);
                }
                let power = &self.table[place][digit - 1];
                ways = from_fn(|state| self.arithmetic.dot(&power[state], &ways));
            }
            moves >>= A::RADIX_BITS;
            place += 1;
        }
        ways
    }

    #[cold]
    fn extend_table(&mut self, place: usize, digit: usize) {
        while self.table.len() <= place {
            let (below, half) = (self.table.len() - 1, 1 << (A::RADIX_BITS - 1));
            self.extend_table(below, half);
            let root = &self.table[below][half - 1];
            let first = self.product(root, root);
            self.table.push(vec![first]);
        }
        while self.table[place].len() < digit {
            let powers = &self.table[place];
            let next = self.product(&powers[powers.len() - 1], &powers[0]);
            self.table[place].push(next);
        }
    }

    fn product(&self, left: &Matrix<A, SIZE>, right: &Matrix<A, SIZE>) -> Matrix<A, SIZE> {
        let columns: Matrix<A, SIZE> = from_fn(|to| from_fn(|from| right[from][to].clone()));
        from_fn(|from| from_fn(|to| self.arithmetic.dot(&left[from], &columns[to])))
    }
}
