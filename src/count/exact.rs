//! Arithmetic on whole numbers of any size.

use super::Arithmetic;

/// Decimal limbs print without conversion. With 16 digits, a `u128` holds the sum of three
/// million products, so carrying waits until the end of a dot product.
const LIMB_DIGITS: usize = 16;
const BASE: u128 = 10u128.pow(LIMB_DIGITS as u32);

pub struct Exact;

impl Arithmetic for Exact {
    /// Limbs, the lowest first, with no zero at the top. Zero has none.
    type Number = Vec<u64>;
    const RADIX_BITS: u32 = 1;

    fn number(&self, value: u64) -> Vec<u64> {
        carried(&[value.into()])
    }

    fn dot(&self, left: &[Vec<u64>], right: &[Vec<u64>]) -> Vec<u64> {
        let pairs = || left.iter().zip(right);
        let mut sums = vec![0; pairs().map(|(a, b)| a.len() + b.len()).max().unwrap_or(0)];
        for (a, b) in pairs() {
            for (place, &limb) in a.iter().enumerate() {
                for (sum, &other) in sums[place..].iter_mut().zip(b) {
                    *sum += u128::from(limb) * u128::from(other);
                }
            }
        }
        carried(&sums)
    }

    fn append_decimal(number: &Vec<u64>, text: &mut Vec<u8>) {
        let mut limbs = number.iter().rev();
        text.extend(limbs.next().unwrap_or(&0).to_string().bytes());
        for limb in limbs {
            text.extend(format!("{limb:0LIMB_DIGITS$}").bytes());
        }
    }
}

fn carried(sums: &[u128]) -> Vec<u64> {
    let mut limbs = Vec::with_capacity(sums.len() + 1);
    let mut carry = 0;
    while limbs.len() < sums.len() || carry > 0 {
        carry += sums.get(limbs.len()).unwrap_or(&0);
        limbs.push((carry % BASE) as u64);
        carry /= BASE;
    }
    while limbs.last() == Some(&0) {
        limbs.pop();
    }
    limbs
}
