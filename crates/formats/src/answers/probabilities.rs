//! The chance of every domino, written as it is asked for.

use std::fmt::{self, Display, Write as _};
use std::io::{self, BufWriter, Write};

use crate::format::Format;
use crate::json::write_json_array;

const TABLES: [(&str, bool); 2] = [("horizontal", false), ("vertical", true)];

/// The two tables of a region's box.
#[derive(Clone, Copy)]
pub struct Tables {
    pub width: usize,
    pub height: usize,
}

/// Each writer takes `value(is_upright, place)`, where the places run row by row.
impl Tables {
    /// JSON and text have at most 12 decimals.
    pub fn write(
        self,
        format: Format,
        value: impl Fn(bool, usize) -> f64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let rounded = |is_upright, place| Rounded::new(value(is_upright, place));
        match format {
            Format::Json => {
                self.write_json(out, |out, up, place| out.write_all(rounded(up, place).digits()))
            }
            Format::Npy => self.write_npy(value, out),
            _ => self.write_text(rounded, out),
        }
    }

    /// JSON has strings. They are numbers, so nothing in them is escaped.
    pub fn write_exact<T: Display>(
        self,
        format: Format,
        value: impl Fn(bool, usize) -> T,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            Format::Json => {
                self.write_json(out, |out, up, place| write!(out, "\"{}\"", value(up, place)))
            }
            _ => self.write_text(value, out),
        }
    }

    /// `{"horizontal": ROWS, "vertical": ROWS}`
    fn write_json(
        self,
        out: &mut dyn Write,
        write_entry: impl Fn(&mut dyn Write, bool, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        for (name, is_upright) in TABLES {
            write!(out, "{}\"{name}\":", if is_upright { ',' } else { '{' })?;
            write_json_array(&mut out, 0..self.height, |out, row| {
                let places = row * self.width..(row + 1) * self.width;
                write_json_array(out, places, |out, place| write_entry(out, is_upright, place))
            })?;
        }
        out.write_all(b"}\n")?;
        out.flush()
    }

    /// Two labelled tables. Each value is asked for twice, first for its column's width.
    fn write_text<T: Display>(
        self,
        value: impl Fn(bool, usize) -> T,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (Self { width, height }, mut line) = (self, String::new());
        for (name, is_upright) in TABLES {
            let append = |line: &mut String, place| {
                write!(line, "{}", value(is_upright, place)).map_err(io::Error::other)
            };
            let mut widths = vec![0; width];
            for (place, column) in (0..width * height).zip((0..width).cycle()) {
                line.clear();
                append(&mut line, place)?;
                widths[column] = line.len().max(widths[column]);
            }
            writeln!(out, "{}{name}:", if is_upright { "\n" } else { "" })?;
            for row in 0..height {
                line.clear();
                for (column, widest) in widths.iter().enumerate() {
                    let end = line.len() + widest + 2;
                    append(&mut line, row * width + column)?;
                    line.extend(std::iter::repeat_n(' ', end.saturating_sub(line.len())));
                }
                writeln!(out, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }

    /// A float64 array of shape (2, height, width), the horizontal dominoes first. Nothing is rounded.
    fn write_npy(self, value: impl Fn(bool, usize) -> f64, out: &mut dyn Write) -> io::Result<()> {
        let shape = format!("(2, {}, {})", self.height, self.width);
        let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}");
        let mut out = BufWriter::new(out);
        // Version 1.0, and a header of 118 bytes: the numbers must start at a multiple of 64.
        out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(out, "{header:117}")?;
        for (_, is_upright) in TABLES {
            for place in 0..self.width * self.height {
                out.write_all(&value(is_upright, place).to_le_bytes())?;
            }
        }
        out.flush()
    }
}

pub fn write_json_without_tiling(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"{{"horizontal":null,"vertical":null}}"#)
}

/// A probability to 12 decimals, with no zeros at the end. `{:.12}` takes several times as long.
struct Rounded([u8; 14]);

impl Rounded {
    fn new(probability: f64) -> Self {
        debug_assert!(probability.is_finite());
        let mut rest = (probability.clamp(0.0, 1.0) * 1e12 + 0.5) as u64;
        let mut text = [b'.'; 14];
        for place in (2..14).rev().chain([0]) {
            text[place] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        Self(text)
    }

    fn digits(&self) -> &[u8] {
        &self.0[..=self.0.iter().rposition(|&byte| byte > b'0').unwrap_or(0)]
    }
}

impl Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(self.digits()).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOX: Tables = Tables { width: 3, height: 2 };

    fn value(is_upright: bool, place: usize) -> f64 {
        [[[0.25, 1.0, 0.0], [1.0 / 3.0, -1e-17, 0.0]], [[0.75, 1e-12, 1.0 - 1e-15], [0.0; 3]]]
            [usize::from(is_upright)][place / 3][place % 3]
    }

    fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
        let mut out = Vec::new();
        write(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn json_has_numbers_strings_or_nulls() {
        assert_eq!(
            written(|out| BOX.write(Format::Json, value, out)),
            "{\"horizontal\":[[0.25,1,0],[0.333333333333,0,0]],\"vertical\":[[0.75,0.000000000001,1],[0,0,0]]}\n"
        );
        assert_eq!(
            written(|out| Tables { width: 1, height: 2 }.write_exact(
                Format::Json,
                |up, row| format!("{row}/{}", 2 + u8::from(up)),
                out
            )),
            "{\"horizontal\":[[\"0/2\"],[\"1/2\"]],\"vertical\":[[\"0/3\"],[\"1/3\"]]}\n"
        );
        assert_eq!(written(write_json_without_tiling), "{\"horizontal\":null,\"vertical\":null}\n");
    }

    #[test]
    fn text_is_aligned() {
        assert_eq!(
            written(|out| BOX.write(Format::Text, value, out)),
            "horizontal:\n0.25            1  0\n0.333333333333  0  0\n\n\
             vertical:\n0.75  0.000000000001  1\n0     0               0\n"
        );
    }

    #[test]
    fn an_array_reads_back() {
        let mut bytes = Vec::new();
        BOX.write(Format::Npy, value, &mut bytes).unwrap();
        let (header, numbers) = bytes.split_at(10 + usize::from(bytes[8]));
        assert_eq!(header.len() % 64, 0);
        let dictionary = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 2, 3), }";
        assert_eq!(str::from_utf8(&header[10..]).unwrap().trim_end(), dictionary);
        let expected = Vec::from_iter((0..12).map(|at| value(at >= 6, at % 6)));
        let numbers = numbers.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes));
        assert_eq!(Vec::from_iter(numbers), expected);
    }

    #[test]
    fn rounding_agrees_with_the_standard_library() {
        for probability in (0..=9973).map(|part| f64::from(part) / 9973.0) {
            let naive = format!("{probability:.12}");
            let naive = naive.trim_end_matches('0').trim_end_matches('.');
            assert_eq!(Rounded::new(probability).to_string(), naive);
        }
    }
}
