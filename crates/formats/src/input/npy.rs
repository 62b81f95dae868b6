//! NumPy's `.npy`, as `numpy.lib.format` describes it: a header that is a Python dictionary, and then the numbers.

use std::io::{BufReader, Read};

use super::error::{InputError, Parsed, refuse};
use crate::wording::quoted;

/// NumPy's own reader stops at the same length.
const LONGEST_HEADER: usize = 10_000;
const TYPES: [&str; 11] = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8"];

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Number {
    #[strum(to_string = "{0}")]
    Whole(i128),
    #[strum(to_string = "{0:?}")]
    Single(f32),
    #[strum(to_string = "{0:?}")]
    Double(f64),
}

/// An array of up to two dimensions. One dimension is a row.
pub struct Array<'a> {
    pub rows: usize,
    pub columns: usize,
    /// It is stored column by column.
    pub is_fortran: bool,
    /// The byte order, the kind of number and its length, as in `<f8`.
    dtype: [u8; 3],
    source: BufReader<&'a mut dyn Read>,
}

impl<'a> Array<'a> {
    pub fn open(source: &'a mut dyn Read) -> Parsed<Self> {
        let (mut source, mut magic, mut length) = (BufReader::new(source), [0; 8], [0; 4]);
        fill(&mut source, &mut magic)?;
        fill(&mut source, &mut length[..if magic[6] == 1 { 2 } else { 4 }])?;
        let mut header = vec![0; LONGEST_HEADER.min(u32::from_le_bytes(length) as usize)];
        fill(&mut source, &mut header)?;
        let header = String::from_utf8_lossy(&header).replace('"', "'").replace(' ', "");
        let value = |key: &str, end| Some(header.split_once(key)?.1.split_once(end)?.0);
        let sides = |sides: &str| sides.split_terminator(',').map(|own| own.parse().ok()).collect();
        let shape: Option<Vec<usize>> = value("'shape':(", ')').and_then(sides);
        let (rows, columns) = match shape.as_deref().filter(|_| header.ends_with("}\n")) {
            Some([]) => (1, 1),
            Some(&[columns]) => (1, columns),
            Some(&[rows, columns]) => (rows, columns),
            Some(shape) => return refuse!("found {} dimensions, expected at most 2", shape.len()),
            None => return refuse!("the array's header is damaged"),
        };
        let descr = value("'descr':'", '\'');
        let known = descr.filter(|descr| TYPES.iter().any(|own| descr.get(1..) == Some(own)));
        let Some(&dtype) = known.and_then(|descr| descr.as_bytes().first_chunk()) else {
            let found = descr.map_or("records".into(), |own| format!("the type {}", quoted(own)));
            return refuse!("found {found}, expected booleans, integers, float32 or float64");
        };
        let is_fortran = header.contains("'fortran_order':True");
        Ok(Self { rows, columns, is_fortran, dtype, source })
    }

    /// Gives `take` each number's row, column and value, in the file's order.
    pub fn each(mut self, mut take: impl FnMut(usize, usize, Number) -> Parsed<()>) -> Parsed<()> {
        let ([order, kind, digit], mut bytes) = (self.dtype, [0; 8]);
        let (len, spare) = (usize::from(digit - b'0'), 8 * (b'8' - digit));
        for at in 0..self.rows * self.columns {
            fill(&mut self.source, &mut bytes[..len])?;
            let little = u64::from_le_bytes(bytes);
            let bits = if order == b'>' { little.swap_bytes() >> spare } else { little };
            let number = match (kind, len) {
                (b'f', 4) => Number::Single(f32::from_bits(bits as u32)),
                (b'f', _) => Number::Double(f64::from_bits(bits)),
                (b'i', _) => Number::Whole(((bits << spare) as i64 >> spare).into()),
                _ => Number::Whole(bits.into()),
            };
            match self.is_fortran {
                true => take(at % self.rows, at / self.rows, number)?,
                false => take(at / self.columns, at % self.columns, number)?,
            }
        }
        match self.source.read(&mut [0])? {
            0 => Ok(()),
            _ => refuse!("found more data after the array, expected one array"),
        }
    }
}

fn fill(source: &mut impl Read, bytes: &mut [u8]) -> Parsed<()> {
    source.read_exact(bytes).map_err(|why| InputError::new(format!("the array is cut off: {why}")))
}
