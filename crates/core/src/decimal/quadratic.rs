//! Runs whose step changes by a constant.
//!
//! A run is cut into stretches whose numbers have the same length and the same digits above the
//! sixteenth. Within one, a number is two limbs of eight digits at a fixed place in the output, so
//! a kernel converts it with no branch.

/// The base of a limb.
pub(super) const LIMB: u64 = 100_000_000;
/// Digits from here up are the same throughout a stretch.
pub(super) const TWO_LIMBS: u64 = LIMB * LIMB;

/// The sequence `first`, `first + step`, `first + 2·step + bend`, …
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quadratic {
    pub(crate) first: u64,
    pub(crate) step: i64,
    pub(crate) bend: i64,
}

impl Quadratic {
    /// The term at `index`, modulo 2⁶⁴. The index must be below 2³².
    pub(super) fn term(self, index: u64) -> u64 {
        let bends = index * index.saturating_sub(1) / 2;
        self.first
            .wrapping_add(index.wrapping_mul(self.step as u64))
            .wrapping_add(bends.wrapping_mul(self.bend as u64))
    }

    pub(super) fn skip(self, count: u64) -> Self {
        Self {
            first: self.term(count),
            step: self.step + count as i64 * self.bend,
            bend: self.bend,
        }
    }

    /// How many of the first `most` terms form one stretch.
    pub(super) fn stretch_len(self, most: u64) -> u64 {
        let shape = |value: u64| (digit_count(value), value / TWO_LIMBS);
        let same = |index: u64| shape(self.term(index)) == shape(self.first);
        if same(most - 1) {
            return most;
        }
        let (mut inside, mut outside) = (0, most - 1);
        while outside - inside > 1 {
            let middle = inside.midpoint(outside);
            *(if same(middle) { &mut inside } else { &mut outside }) = middle;
        }
        outside
    }
}

/// Writes a stretch of `len` numbers of `digits` digits, each followed by a space. It may scribble
/// on the 256 bytes after them.
pub(super) type Kernel = fn(run: Quadratic, len: usize, digits: usize, out: &mut [u8]);

/// A space, then the digits that stand above the two limbs of `value`, padded with zero bytes.
pub(super) fn space_and_prefix(value: u64) -> [u8; 8] {
    let mut text = [b' ', 0, 0, 0, 0, 0, 0, 0];
    if value >= TWO_LIMBS {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(value / TWO_LIMBS).as_bytes();
        text[1..=digits.len()].copy_from_slice(digits);
    }
    text
}

pub(super) fn portable_kernel(run: Quadratic, len: usize, digits: usize, out: &mut [u8]) {
    let between = space_and_prefix(run.first);
    let (prefix_len, low_digits) = (digits.saturating_sub(16), digits.min(16));
    out[..7].copy_from_slice(&between[1..]);
    let (mut value, mut step) = (run.first % TWO_LIMBS, run.step);
    for index in 0..len {
        let out = &mut out[prefix_len + index * (digits + 1)..][..24];
        if digits <= 8 {
            out[..8].copy_from_slice(&(eight_digits(value) >> (8 * (8 - digits))).to_le_bytes());
        } else {
            out[..8].copy_from_slice(
                &(eight_digits(value / LIMB) >> (8 * (16 - low_digits))).to_le_bytes(),
            );
            out[low_digits - 8..low_digits]
                .copy_from_slice(&eight_digits(value % LIMB).to_le_bytes());
        }
        out[low_digits..low_digits + 8].copy_from_slice(&between);
        value = value.wrapping_add_signed(step);
        step += run.bend;
    }
}

/// A limb's digits as little-endian ASCII, by halving all fields of one word at once.
fn eight_digits(limb: u64) -> u64 {
    let fours = (limb / 10_000) | ((limb % 10_000) << 32);
    let high = ((fours * 5243) >> 19) & 0x7F_0000_007F;
    let twos = high | ((fours - high * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | ((twos - tens * 10) << 8) | 0x3030_3030_3030_3030
}

pub(super) fn digit_count(value: u64) -> usize {
    value.checked_ilog10().unwrap_or(0) as usize + 1
}
