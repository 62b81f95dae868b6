//! Random grids, written in every style that people save them in, must read as the same grid.

use gridproof_formats::input::{RegionOptions, read_region};
use gridproof_formats::wording::dimensions;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

type Grid = Vec<Vec<bool>>;

#[derive(Clone, Debug)]
enum Layout {
    Drawing,
    Table {
        separator: &'static str,
        quote: bool,
    },
    /// Right-aligned, with spaces.
    Aligned {
        gap: usize,
    },
    /// The text before the list, its brackets, and what parts its values and its rows.
    List {
        code: [&'static str; 2],
        brackets: [&'static str; 2],
        comma: &'static str,
        between_rows: &'static str,
    },
    Strings {
        quote: &'static str,
        between_rows: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Count {
    Up(usize),
    Down(usize),
    Letters(u8),
    Stem(&'static str),
}

impl Count {
    fn label(self, index: usize, len: usize) -> String {
        match self {
            Self::Up(first) => (first + index).to_string(),
            Self::Down(last) => (last + len - 1 - index).to_string(),
            Self::Letters(a) if index < 26 => char::from(a + index as u8).to_string(),
            Self::Letters(a) => format!("{}{}", char::from(a), char::from(a + index as u8 - 26)),
            Self::Stem(stem) => format!("{stem}{}", index + 1),
        }
    }
}

#[derive(Clone, Debug)]
struct Labels {
    rows: Count,
    columns: Count,
    corner: &'static str,
    below: bool,
}

#[derive(Clone, Debug)]
struct Style {
    layout: Layout,
    /// For a cell and for a gap.
    marks: [&'static str; 2],
    names_the_cell: bool,
    labels: Option<Labels>,
    size: Option<&'static str>,
    above: Vec<&'static str>,
    below: Vec<&'static str>,
    empty_rows: [usize; 2],
    line_end: &'static str,
    encoding: usize,
}

const REMARKS: [&str; 20] = [
    "Plan",
    "Ground floor",
    "Room 101",
    "Box",
    "floor 2, north wing",
    "Piętro pierwsze",
    "# saved on Monday",
    "# Box",
    "#comment",
    "% made by a script",
    "// the map",
    "!Name: blob",
    "height 5",
    "1 = cell, 0 = gap",
    "X marks the cells",
    "--- end ---",
    "map_01.csv",
    "Plan (draft)",
    "Source: a survey; 2026",
    "floor",
];

fn style() -> impl Strategy<Value = Style> {
    let count = || {
        select(vec![
            Count::Up(0),
            Count::Up(1),
            Count::Up(8),
            Count::Down(0),
            Count::Down(1),
            Count::Letters(b'A'),
            Count::Letters(b'a'),
            Count::Stem("V"),
        ])
    };
    let labels =
        (count(), count(), select(vec!["", "", "row", "y\\x", "id"]), prop::bool::weighted(0.2))
            .prop_map(|(rows, columns, corner, below)| Labels { rows, columns, corner, below });
    let list = (
        select(vec![
            ["", ""],
            ["array(", ")"],
            ["array(", ", dtype=uint8)"],
            ["grid = ", ";"],
            ["int g[9][9] = ", ";"],
        ]),
        select(vec![["[", "]"], ["{", "}"]]),
        select(vec![", ", ",", " "]),
        select(vec![", ", ",\n ", "\n "]),
    );
    let layout = prop_oneof![
        2 => Just(Layout::Drawing),
        6 => (select(vec![",", ", ", ";", "\t", " "]), any::<bool>()).prop_map(|(separator, quote)| Layout::Table { separator, quote }),
        2 => (1..4usize).prop_map(|gap| Layout::Aligned { gap }),
        1 => list.prop_map(|(code, brackets, comma, between_rows)| Layout::List { code, brackets, comma, between_rows }),
        1 => (select(vec!["\"", "'"]), select(vec![", ", ",\n "])).prop_map(|(quote, between_rows)| Layout::Strings { quote, between_rows }),
    ];
    let marks = select(vec![
        ["1", "0"],
        ["1", "0"],
        ["#", "."],
        ["X", "_"],
        ["o", "-"],
        ["*", "."],
        ["x", ""],
        ["1", ""],
        ["#", ""],
        ["1.0", "0.0"],
        ["1,0", "0,0"],
        ["1,00", "0,00"],
        ["1.000e+00", "0.000e+00"],
        ["TRUE", "FALSE"],
        ["True", "False"],
    ]);
    let remarks = || prop::collection::vec(select(REMARKS.to_vec()), 0..3);
    let size = prop::option::weighted(0.2, select(vec!["H W", "W H", "WxH"]));
    let file = ([0..3usize, 0..3usize], select(vec!["\n", "\r\n", "\r"]), 0..4usize);
    (
        layout,
        marks,
        prop::bool::weighted(0.3),
        prop::option::of(labels),
        size,
        remarks(),
        remarks(),
        file,
    )
        .prop_map(
            |(
                layout,
                marks,
                names_the_cell,
                labels,
                size,
                above,
                below,
                (empty_rows, line_end, encoding),
            )| {
                Style {
                    layout,
                    marks,
                    names_the_cell,
                    labels,
                    size,
                    above,
                    below,
                    empty_rows,
                    line_end,
                    encoding,
                }
                .made_sound()
            },
        )
}

impl Style {
    /// Leaves out what no program or person would combine.
    fn made_sound(mut self) -> Self {
        let (is_long, has_comma, is_blank) =
            (self.marks[0].len() > 1, self.marks[0].contains(','), self.marks[1].is_empty());
        match &mut self.layout {
            Layout::Drawing | Layout::Strings { .. } if is_long => self.marks = ["#", "."],
            Layout::Table { separator: " ", .. } if is_blank => self.marks = ["1", "0"],
            Layout::Table { separator, quote } if has_comma && separator.contains(',') => {
                *quote = true
            }
            Layout::Aligned { .. } if is_blank && self.labels.is_none() => self.marks = ["1", "0"],
            Layout::List { .. } if !is_long || has_comma => self.marks = ["1", "0"],
            _ => {}
        }
        match (&self.layout, &mut self.labels) {
            (Layout::List { .. } | Layout::Strings { .. }, _) => {
                (self.labels, self.size) = (None, None)
            }
            (Layout::Drawing, Some(labels)) => (labels.columns, labels.corner) = (Count::Up(1), ""),
            _ => {}
        }
        self
    }

    fn rows(&self, grid: &Grid) -> Vec<String> {
        let (height, width) = (grid.len(), grid[0].len());
        let mark = |&is_cell: &bool| self.marks[usize::from(!is_cell)].to_owned();
        let mut rows: Vec<Vec<String>> =
            grid.iter().map(|row| row.iter().map(mark).collect()).collect();
        let drawn = |row: &[String]| {
            row.iter()
                .map(|mark| format!("{:1}", &mark[mark.len().saturating_sub(1)..]))
                .collect::<String>()
        };
        if let Some(Labels { rows: of_rows, columns, corner, below }) = self.labels {
            rows.iter_mut()
                .enumerate()
                .for_each(|(index, row)| row.insert(0, of_rows.label(index, height)));
            let header = [corner.to_owned()]
                .into_iter()
                .chain((0..width).map(|index| columns.label(index, width)));
            rows.insert(if below { height } else { 0 }, header.collect());
        }
        let widest = |from: usize, to: usize| {
            rows.iter().flat_map(|row| &row[from..to]).map(String::len).max().unwrap_or(0)
        };
        let labelled = usize::from(self.labels.is_some());
        let (label_width, field_width) = (widest(0, labelled), widest(labelled, labelled + width));
        let each = |write: &dyn Fn(&[String]) -> String| {
            rows.iter().map(|row| write(row)).collect::<Vec<_>>()
        };
        match self.layout {
            Layout::Drawing if labelled == 0 => each(&drawn),
            Layout::Drawing => {
                each(&|row| format!("{:>label_width$} {}", row[0], drawn(&row[1..])))
            }
            Layout::Table { separator, quote } => {
                let quoted =
                    |field: &String| if quote { format!("\"{field}\"") } else { field.clone() };
                each(&|row| row.iter().map(quoted).collect::<Vec<_>>().join(separator))
            }
            Layout::Aligned { gap } => each(&|row| {
                let fields =
                    row[labelled..].iter().map(|field| format!("{field:>0$}", field_width + gap));
                row[..labelled]
                    .iter()
                    .map(|label| format!("{label:label_width$}"))
                    .chain(fields)
                    .collect()
            }),
            Layout::List {
                code: [before, after],
                brackets: [open, close],
                comma,
                between_rows,
            } => {
                let rows =
                    each(&|row| format!("{open}{}{close}", row.join(comma))).join(between_rows);
                format!("{before}{open}{rows}{close}{after}").lines().map(String::from).collect()
            }
            Layout::Strings { quote, between_rows } => {
                let rows = each(&|row| format!("{quote}{}{quote}", drawn(row))).join(between_rows);
                format!("[{rows}]").lines().map(String::from).collect()
            }
        }
    }

    fn text(&self, grid: &Grid) -> String {
        let (height, width) = (grid.len().to_string(), grid[0].len().to_string());
        // A spreadsheet pads every line to the table's width.
        let (padding, separator) = match self.layout {
            Layout::Table { separator, .. } if separator != " " => {
                (separator.repeat(grid[0].len() - usize::from(self.labels.is_none())), separator)
            }
            _ => (String::new(), " "),
        };
        let remark = |text: &&str| {
            if text.contains(separator.trim_end()) && separator != " " && separator != "\t" {
                format!("\"{text}\"{padding}")
            } else {
                format!("{text}{padding}")
            }
        };
        // Where gaps are blank, a padded empty row is a row of the grid.
        let empty = |end: usize| {
            vec![
                if self.marks[1].is_empty() || grid.iter().flatten().all(|&cell| cell) {
                    String::new()
                } else {
                    padding.clone()
                };
                self.empty_rows[end]
            ]
        };
        let size = self.size.map(|size| size.replace('H', &height).replace('W', &width));
        let lines = self
            .above
            .iter()
            .map(remark)
            .chain(size)
            .chain(empty(0))
            .chain(self.rows(grid))
            .chain(empty(1))
            .chain(self.below.iter().map(remark));
        lines.map(|line| line + self.line_end).collect()
    }

    fn bytes(&self, text: &str) -> Vec<u8> {
        let marked = format!("\u{FEFF}{text}");
        match self.encoding {
            0 => marked.into_bytes(),
            1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => text.chars().map(|c| if c == 'ę' { 0xEA } else { c as u8 }).collect(),
            _ => text.into(),
        }
    }

    /// Whether the same file could as well have been written for another grid.
    fn has_two_readings(&self, grid: &Grid) -> bool {
        let (height, width, is_drawn) = (
            grid.len(),
            grid[0].len(),
            matches!(self.layout, Layout::Drawing | Layout::Strings { .. }),
        );
        // "2 2" above rows of two numbers could be a row of weights, and "1 1" a row of cells.
        let is_numeric = self.marks[0].starts_with(['1', 'T']);
        let size_is_a_row = self.size.is_some_and(|size| size.contains(' '))
            && (is_numeric && width == 2 && !is_drawn || height * width == 1);
        // Blanks between marks that never touch could part a table; a blank row could be padding.
        let has_blank_gaps = is_drawn && self.marks[1].is_empty();
        let no_marks_touch = grid.iter().all(|row| row.windows(2).all(|two| two != [true; 2]));
        let words = |row: &Vec<bool>| row.split(|cell| !cell).filter(|run| !run.is_empty()).count();
        let could_be_numbers = is_numeric
            && words(&grid[0]) > 1
            && grid.iter().all(|row| [0, words(&grid[0])].contains(&words(row)));
        let is_spread = matches!(self.layout, Layout::Aligned { gap: 2.. })
            && self.labels.is_none()
            && grid.iter().flatten().all(|&cell| cell)
            && !is_numeric;
        let blanks_are_doubtful =
            has_blank_gaps && (no_marks_touch || could_be_numbers) && width > 2 || is_spread;
        let has_blank_line =
            self.marks[1].is_empty() && width == 1 && grid.iter().any(|row| !row[0]);
        // "1,0" alone on each line is a decimal, or two fields.
        let commas_are_doubtful = width == 1
            && self.marks[0].contains(',')
            && !matches!(self.layout, Layout::Table { quote: true, .. });
        // Labels that are all marks, over one column or beside one row, could be part of the grid.
        let labels_are_doubtful = self.labels.is_some() && (width == 1 || height == 1);
        // ["#", "#"] is a row or a column, and one indented column is a drawing too.
        let strings_are_doubtful =
            matches!(self.layout, Layout::Strings { .. } | Layout::Aligned { .. }) && width == 1;
        size_is_a_row
            || blanks_are_doubtful
            || has_blank_line
            || commas_are_doubtful
            || labels_are_doubtful
            || strings_are_doubtful
    }
}

/// Each side of its box has a cell, so that styles which don't write gaps keep its size.
fn grid() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![6 => 1..5usize, 2 => 5..13usize, 1 => 25..30usize];
    (side(), side(), select(vec![0.3, 0.7, 1.0])).prop_flat_map(|(height, width, density)| {
        let cells = prop::collection::vec(
            prop::collection::vec(prop::bool::weighted(density), width),
            height,
        );
        (cells, [0..height, 0..height], [0..width, 0..width]).prop_map(
            move |(mut grid, rows, columns)| {
                for (row, column) in
                    [(0, columns[0]), (height - 1, columns[1]), (rows[0], 0), (rows[1], width - 1)]
                {
                    grid[row][column] = true;
                }
                grid
            },
        )
    })
}

fn read(bytes: &[u8], cell: Option<&str>) -> Result<(Grid, Vec<String>), String> {
    let mut notices = Vec::new();
    let region =
        read_region(bytes, RegionOptions { cell, ..RegionOptions::default() }, &mut notices)
            .map_err(|error| error.to_string())?;
    let row = |row| (0..region.width()).map(|column| region.contains(row, column)).collect();
    Ok(((0..region.height()).map(row).collect(), notices.iter().map(ToString::to_string).collect()))
}

proptest! {
    #![proptest_config(Config { cases: Config::default().cases.max(10_000), rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_global_rejects: u32::MAX, ..Config::default() })]

    #[test]
    fn every_style_gives_the_same_grid(grid in grid(), style in style()) {
        prop_assume!(!style.has_two_readings(&grid));
        let text = style.text(&grid);
        let cell = style.names_the_cell.then(|| if style.marks[0].len() > 1 { "1" } else { style.marks[0] });
        let read = read(&style.bytes(&text), cell);
        prop_assert!(read.as_ref().is_ok_and(|read| read.0 == grid), "{text:?} with {cell:?}: {:?}", read.map(|read| read.1));
        let leaves_out = style.labels.is_some() || style.size.is_some() || style.above.len() + style.below.len() > 0;
        let size = format!("read {}", dimensions([grid[0].len(), grid.len()]));
        prop_assert_eq!(read.unwrap().1.iter().any(|notice| notice.contains(&size)), leaves_out, "{:?}", text);
    }

    #[test]
    fn a_number_that_is_no_mark_is_refused(
        grid in grid(),
        separator in select(vec![",", ";", "\t", " "]),
        number in select(vec!["2", "10", "11", "0.5", "0.1", "-1", "1.5", "1e3"]),
        place in any::<prop::sample::Index>(),
        title in select(vec!["", "Weights\n"]),
    ) {
        let (height, width) = (grid.len(), grid[0].len());
        let mut rows: Vec<Vec<_>> = grid.iter().map(|row| row.iter().map(|&cell| if cell { "1" } else { "0" }).collect()).collect();
        let place = place.index(height * width);
        rows[place / width][place % width] = number;
        // One column could be a drawing; "0 1 2" above the rest is how pandas labels columns, and "2 1 0" beside it, rows.
        prop_assume!(width > 1 && !rows.contains(&vec!["0", "1", "2"]));
        let column: Vec<_> = rows.iter().map(|row| row[0]).collect();
        prop_assume!(column != ["0", "1", "2"] && column != ["2", "1", "0"]);
        let text = title.to_owned() + &rows.iter().map(|row| row.join(separator) + "\n").collect::<String>();
        let read = read(text.as_bytes(), None);
        prop_assert!(read.as_ref().is_err_and(|error| error.contains("line ")), "{text:?}: {read:?}");
    }
}
