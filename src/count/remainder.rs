//! Arithmetic modulo any number from 1 to 2^64 - 1.

use super::Arithmetic;
use crate::keypad::KEYS;

/// Up to this modulus, a whole dot product fits in a `u64` and is reduced once.
const LARGEST_SMALL_MODULUS: u64 = (u64::MAX / KEYS as u64).isqrt();

pub struct Remainder {
    modulus: u64,
    /// About 2^64 / modulus.
    reciprocal: u64,
}

impl Remainder {
    pub fn new(modulus: u64) -> Remainder {
        let reciprocal = u64::MAX / modulus;
        Remainder { modulus, reciprocal }
    }
}

impl Arithmetic for Remainder {
    type Number = u64;
    const RADIX_BITS: u32 = 9;

    /// Barrett's reduction: multiplying gives the quotient, or one less, sooner than dividing.
    #[inline]
    fn number(&self, value: u64) -> u64 {
        let quotient = ((u128::from(value) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = value - quotient * self.modulus;
        rest.min(rest.wrapping_sub(self.modulus))
    }

    #[inline]
    fn dot(&self, left: &[u64], right: &[u64]) -> u64 {
        let pairs = left.iter().zip(right);
        if self.modulus <= LARGEST_SMALL_MODULUS {
            return self.number(pairs.map(|(a, b)| a * b).sum());
        }
        let add = |sum, (&a, &b)| (sum + u128::from(a) * u128::from(b)) % u128::from(self.modulus);
        pairs.fold(0, add) as u64
    }

    /// By hand, since `write!` would be a sixth of a count's time.
    fn append_decimal(number: &u64, text: &mut Vec<u8>) {
        let mut digits = [0; 20];
        let (mut first, mut rest) = (digits.len(), *number);
        while rest > 0 || first == digits.len() {
            first -= 1;
            digits[first] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        text.extend_from_slice(&digits[first..]);
    }
}
