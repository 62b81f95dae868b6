//! Runs that count by one.
//!
//! The text of a hundred consecutive numbers differs from the next hundred's in one digit per
//! number. So it is kept as a template, and each hundred is the template plus a masked byte: a
//! copy with one vector addition. The template itself is patched once per thousand.

use super::quadratic::digit_count;

/// The text of the numbers `thousands * 1000 + 0..100`.
#[derive(Default)]
pub(super) struct Hundred {
    text: Vec<u8>,
    /// 0xFF at each number's hundreds digit.
    hundreds_digits: Vec<u8>,
    thousands: u64,
    /// Bytes per number, with its separator.
    stride: usize,
    descending: bool,
    separators_by_parity: [u8; 2],
}

impl Hundred {
    #[inline]
    pub(super) fn prepare(
        &mut self,
        thousands: u64,
        descending: bool,
        separators_by_parity: [u8; 2],
    ) {
        let same_order =
            (descending, separators_by_parity) == (self.descending, self.separators_by_parity);
        if same_order && thousands == self.thousands {
            return;
        }
        let stride = digit_count(thousands) + 4;
        if !same_order || stride != self.stride {
            *self = Self::blank(stride, descending, separators_by_parity);
        }
        for (place, &digit) in itoa::Buffer::new().format(thousands).as_bytes().iter().enumerate() {
            if self.text[place] != digit {
                self.text.chunks_exact_mut(stride).for_each(|number| number[place] = digit);
            }
        }
        self.thousands = thousands;
    }

    /// A template with only the last three digits and the separators in place.
    #[cold]
    fn blank(stride: usize, descending: bool, separators_by_parity: [u8; 2]) -> Self {
        let (mut text, mut hundreds_digits) = (vec![0; 100 * stride], vec![0; 100 * stride]);
        for index in 0..100 {
            let low = if descending { 99 - index } else { index };
            let tail = [
                b'0',
                b'0' + low / 10,
                b'0' + low % 10,
                separators_by_parity[usize::from(low % 2)],
            ];
            let at = usize::from(index + 1) * stride - 4;
            text[at..at + 4].copy_from_slice(&tail);
            hundreds_digits[at] = 0xFF;
        }
        Self { text, hundreds_digits, thousands: 0, stride, descending, separators_by_parity }
    }

    /// Copies `taken` numbers with the given hundreds digit, and returns their length in bytes.
    #[inline]
    pub(super) fn copy(&self, hundreds: u8, skipped: usize, taken: usize, out: &mut [u8]) -> usize {
        let bytes = skipped * self.stride..(skipped + taken) * self.stride;
        let template = self.text[bytes.clone()].iter().zip(&self.hundreds_digits[bytes.clone()]);
        for (out, (text, mask)) in out[..bytes.len()].iter_mut().zip(template) {
            *out = text | (mask & hundreds);
        }
        bytes.len()
    }
}
