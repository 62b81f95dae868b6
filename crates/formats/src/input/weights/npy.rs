//! NumPy's `.npy`.

use std::fmt::Debug;
use std::io::{self, BufReader, Read};

use gridproof_core::domino::{Weight, WeightError};
use npyz::{DType, Deserialize, NpyFile, NpyHeader, Order, TypeChar};

use super::table::{Spot, WeightTable, admit_size};
use crate::input::error::{InputError, Parsed, refuse};
use crate::wording::quoted;

/// NumPy's own reader stops at the same length.
const LONGEST_HEADER: u32 = 10_000;
const EXPECTED: &str = "expected booleans, integers, float32 or float64";

pub(super) fn read(source: impl Read) -> Parsed<WeightTable> {
    let mut source = BufReader::new(source);
    let header = read_header(&mut source)?;
    let (rows, columns) = match *header.shape() {
        [] => (1, 1),
        [columns] => (1, columns),
        [rows, columns] => (rows, columns),
        ref shape => return refuse!("found {} dimensions, expected at most 2", shape.len()),
    };
    admit_size(rows, columns)?;
    let DType::Plain(kind) = header.dtype() else { return refuse!("found records, {EXPECTED}") };
    let file = NpyFile::with_header(header, &mut source);
    let array = Array { file, rows: rows as usize, columns: columns as usize };
    let table = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, _) => array.read(whole::<bool>),
        (TypeChar::Int, 1) => array.read(whole::<i8>),
        (TypeChar::Int, 2) => array.read(whole::<i16>),
        (TypeChar::Int, 4) => array.read(whole::<i32>),
        (TypeChar::Int, 8) => array.read(whole::<i64>),
        (TypeChar::Uint, 1) => array.read(whole::<u8>),
        (TypeChar::Uint, 2) => array.read(whole::<u16>),
        (TypeChar::Uint, 4) => array.read(whole::<u32>),
        (TypeChar::Uint, 8) => array.read(whole::<u64>),
        (TypeChar::Float, 4) => array.read::<f32>(Weight::try_from),
        (TypeChar::Float, 8) => array.read::<f64>(Weight::try_from),
        _ => refuse!("found the type {}, {EXPECTED}", quoted(&kind.to_string())),
    }?;
    match source.bytes().next().transpose()? {
        Some(_) => refuse!("found more data after the array, expected one array"),
        None => Ok(table),
    }
}

/// `npyz` trusts a header: it allocates its stated length, takes exponential time over nested
/// brackets, and multiplies the sides unchecked.
fn read_header(source: &mut impl Read) -> Parsed<NpyHeader> {
    let (mut magic, mut length) = ([0; 8], [0; 4]);
    source.read_exact(&mut magic).map_err(damaged)?;
    let length_bytes = if magic[6] == 1 { 2 } else { 4 };
    source.read_exact(&mut length[..length_bytes]).map_err(damaged)?;
    let mut text = vec![0; u32::from_le_bytes(length).min(LONGEST_HEADER) as usize];
    source.read_exact(&mut text).map_err(damaged)?;
    if text.contains(&b'[') {
        return refuse!("found records, {EXPECTED}");
    }
    let words = String::from_utf8_lossy(&text);
    let mut numbers = (words.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
        .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let product =
        numbers.try_fold(1u64, |all, word| all.checked_mul(word.parse::<u64>().ok()?.max(1)));
    let is_plain = u32::from_le_bytes(length) <= LONGEST_HEADER
        && words.matches(['(', '{']).count() <= 2
        && !words.contains(['+', '-'])
        && product.is_some();
    let whole = magic.chain(&length[..length_bytes]).chain(&text[..]);
    (is_plain.then(|| NpyHeader::from_reader(whole).ok()).flatten())
        .ok_or_else(|| InputError::new("the array's header is damaged"))
}

fn damaged(error: io::Error) -> InputError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => InputError::new("the array is cut off"),
        _ => error.into(),
    }
}

fn whole<T: TryInto<u64>>(value: T) -> Result<Weight, WeightError> {
    value.try_into().map(Weight::from).map_err(|_| WeightError::Negative)
}

struct Array<R: Read> {
    file: NpyFile<R>,
    rows: usize,
    columns: usize,
}

impl<R: Read> Array<R> {
    fn read<T: Deserialize + Copy + Debug>(
        self,
        weight: fn(T) -> Result<Weight, WeightError>,
    ) -> Parsed<WeightTable> {
        let Self { file, rows, columns } = self;
        let (down, across) = if file.order() == Order::C { (columns, 1) } else { (1, rows) };
        // It grows with what the file holds, not with what its header claims.
        let mut values = Vec::new();
        for value in file.data::<T>().map_err(InputError::new)? {
            values.push(value.map_err(damaged)?);
        }
        let mut entries = Vec::with_capacity(values.len());
        for row in 0..rows {
            for column in 0..columns {
                let value = values[row * down + column * across];
                entries.push(weight(value).map_err(|error| {
                    Spot { line: None, row, column }.blame(format_args!("found {value:?}, {error}"))
                })?);
            }
        }
        Ok(WeightTable { columns, entries })
    }
}
