//! The chance of every domino, written as it is asked for.

use std::fmt::{self, Display, Write as _};
use std::io::{self, BufWriter, Write};

use gridproof_core::domino::{Region, Way};

use super::domino::with_twelve_digits;
use crate::format::Format;
use crate::json::write_json_array;

/// A table of a region's box for each way.
#[derive(Clone, Copy)]
pub struct Tables {
    width: usize,
    height: usize,
    ways: &'static [Way],
}

/// Each writer takes `value(row, column, way)`, and the chance of the pieces that were given, if any were.
impl Tables {
    pub fn of(region: &Region) -> Self {
        Self { width: region.width(), height: region.height(), ways: region.lattice().ways() }
    }

    /// JSON and text have at most 12 decimals. An array has no place for `given`.
    pub fn write(
        self,
        format: Format,
        value: impl Fn(usize, usize, Way) -> f64,
        given: Option<f64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let rounded = |row, column, way| Rounded::new(value(row, column, way));
        let given = given.map(|chance| serde_json::json!(with_twelve_digits(chance)).to_string());
        match format {
            Format::Json => self.write_json(given, out, |out, row, column, way| {
                out.write_all(rounded(row, column, way).digits())
            }),
            Format::Npy => self.write_npy(value, out),
            _ => self.write_text(rounded, given, out),
        }
    }

    /// JSON has strings. They are numbers, so nothing in them is escaped.
    pub fn write_exact<T: Display>(
        self,
        format: Format,
        value: impl Fn(usize, usize, Way) -> T,
        given: Option<T>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            Format::Json => self.write_json(
                given.map(|it| format!("\"{it}\"")),
                out,
                |out, row, column, way| write!(out, "\"{}\"", value(row, column, way)),
            ),
            _ => self.write_text(value, given.map(|it| it.to_string()), out),
        }
    }

    pub fn write_json_without_tiling(self, is_given: bool, out: &mut dyn Write) -> io::Result<()> {
        let keys = self.ways.iter().map(|way| way.name()).chain(is_given.then_some("given"));
        writeln!(out, "{}", serde_json::Value::from_iter(keys.map(|key| (key, ()))))
    }

    /// `{"horizontal": ROWS, "vertical": ROWS}`
    fn write_json(
        self,
        given: Option<String>,
        out: &mut dyn Write,
        write_entry: impl Fn(&mut dyn Write, usize, usize, Way) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        for (index, &way) in self.ways.iter().enumerate() {
            write!(out, "{}\"{}\":", if index > 0 { ',' } else { '{' }, way.name())?;
            write_json_array(&mut out, 0..self.height, |out, row| {
                write_json_array(out, 0..self.width, |out, column| {
                    write_entry(out, row, column, way)
                })
            })?;
        }
        writeln!(
            out,
            "{}}}",
            given.map(|chance| format!(",\"given\":{chance}")).unwrap_or_default()
        )?;
        out.flush()
    }

    /// Labelled tables. Each value is asked for twice, first for its column's width.
    fn write_text<T: Display>(
        self,
        value: impl Fn(usize, usize, Way) -> T,
        given: Option<String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (Self { width, height, ways }, mut line) = (self, String::new());
        given.map_or(Ok(()), |chance| writeln!(out, "given: {chance}\n"))?;
        for (index, &way) in ways.iter().enumerate() {
            let append = |line: &mut String, row, column| {
                write!(line, "{}", value(row, column, way)).map_err(io::Error::other)
            };
            let mut widths = vec![0; width];
            for row in 0..height {
                for (column, widest) in widths.iter_mut().enumerate() {
                    line.clear();
                    append(&mut line, row, column)?;
                    *widest = line.len().max(*widest);
                }
            }
            writeln!(out, "{}{}:", if index > 0 { "\n" } else { "" }, way.name())?;
            for row in 0..height {
                line.clear();
                for (column, widest) in widths.iter().enumerate() {
                    let end = line.len() + widest + 2;
                    append(&mut line, row, column)?;
                    line.extend(std::iter::repeat_n(' ', end.saturating_sub(line.len())));
                }
                writeln!(out, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }

    /// A float64 array of shape (ways, height, width). Nothing is rounded.
    fn write_npy(
        self,
        value: impl Fn(usize, usize, Way) -> f64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let shape = format!("({}, {}, {})", self.ways.len(), self.height, self.width);
        let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}");
        let mut out = BufWriter::new(out);
        // Version 1.0, and a header of 118 bytes: the numbers must start at a multiple of 64.
        out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(out, "{header:117}")?;
        for &way in self.ways {
            for row in 0..self.height {
                (0..self.width)
                    .try_for_each(|column| out.write_all(&value(row, column, way).to_le_bytes()))?;
            }
        }
        out.flush()
    }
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

    const BOX: Tables = Tables { width: 3, height: 2, ways: &[Way::Horizontal, Way::Vertical] };

    fn value(row: usize, column: usize, way: Way) -> f64 {
        [[[0.25, 1.0, 0.0], [1.0 / 3.0, -1e-17, 0.0]], [[0.75, 1e-12, 1.0 - 1e-15], [0.0; 3]]]
            [way as usize][row][column]
    }

    fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
        let mut out = Vec::new();
        write(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn json_has_numbers_strings_or_nulls() {
        assert_eq!(
            written(|out| BOX.write(Format::Json, value, None, out)),
            "{\"horizontal\":[[0.25,1,0],[0.333333333333,0,0]],\"vertical\":[[0.75,0.000000000001,1],[0,0,0]]}\n"
        );
        assert_eq!(
            written(|out| Tables { width: 1, ..BOX }.write_exact(
                Format::Json,
                |row, _, way| format!("{row}/{}", 2 + way as u8),
                None,
                out
            )),
            "{\"horizontal\":[[\"0/2\"],[\"1/2\"]],\"vertical\":[[\"0/3\"],[\"1/3\"]]}\n"
        );
        assert_eq!(
            written(|out| BOX.write_json_without_tiling(false, out)),
            "{\"horizontal\":null,\"vertical\":null}\n"
        );
    }

    #[test]
    fn text_is_aligned() {
        assert_eq!(
            written(|out| BOX.write(Format::Text, value, None, out)),
            "horizontal:\n0.25            1  0\n0.333333333333  0  0\n\n\
             vertical:\n0.75  0.000000000001  1\n0     0               0\n"
        );
    }

    #[test]
    fn an_array_reads_back() {
        let mut bytes = Vec::new();
        BOX.write(Format::Npy, value, None, &mut bytes).unwrap();
        let (header, numbers) = bytes.split_at(10 + usize::from(bytes[8]));
        assert_eq!(header.len() % 64, 0);
        let dictionary = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 2, 3), }";
        assert_eq!(str::from_utf8(&header[10..]).unwrap().trim_end(), dictionary);
        let expected =
            Vec::from_iter((0..12).map(|at| value(at / 3 % 2, at % 3, BOX.ways[at / 6])));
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
