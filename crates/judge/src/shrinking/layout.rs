//! What a reading makes of a text: runs of items to delete, and fields of numbers that belong together.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::cases::splits;
use super::document::Document;
use super::sections::{Across, Count, Fit, Reading, Section, readings};

/// A block with more columns is one field.
const MOST_COLUMNS: usize = 6;
/// How many cases are looked into.
const MOST_CASES: usize = 16;

pub enum Items {
    /// Each from one of these lines to the next.
    Lines(Vec<usize>),
    /// The last words of each of these lines.
    Words(Range<usize>),
    /// The letters of those of these words that are as long as the run.
    Letters(Range<usize>),
}

pub struct Run {
    pub count: Option<Count>,
    pub items: Items,
    pub length: usize,
    /// How unlikely it is that its items can be deleted.
    pub cost: usize,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub word: usize,
    /// The run and the item that it stands in.
    pub owner: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// One number of a header.
    Scalar,
    /// An array, a matrix, or lists of varying length.
    Row,
    Column(usize),
    /// A column within the lines that start with the same word, as the queries of one type do.
    ColumnOfType(usize),
}

pub struct Field {
    pub cells: Vec<Cell>,
    pub role: Role,
    pub least: i64,
    pub most: i64,
}

impl Field {
    pub fn run(&self) -> Option<usize> {
        self.cells[0].owner.map(|(run, _)| run)
    }

    pub fn words(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|cell| cell.word)
    }

    /// Whether it is more than the part of a column that belongs to one type of line.
    pub fn is_whole(&self) -> bool {
        !matches!(self.role, Role::ColumnOfType(_))
    }
}

#[derive(Default)]
pub struct Layout {
    pub cost: usize,
    pub runs: Vec<Run>,
    pub fields: Vec<Field>,
}

/// The likeliest layouts of the whole text and of its cases.
pub fn layouts(document: &Document) -> Vec<Layout> {
    let mut layouts = Vec::new();
    let mut whole_cost = 0;
    for (rank, cases) in splits(document).into_iter().enumerate() {
        let count = cases.count.map(|word| Count { word, fit: Fit::Same });
        let length = cases.bounds.len() - 1;
        let run = Run { count, items: Items::Lines(cases.bounds.clone()), length, cost: 0 };
        layouts.push(Layout { cost: cases.cost, runs: vec![run], fields: Vec::new() });
        if rank == 0 {
            whole_cost = usize::from(cases.cost == 0);
            for case in cases.bounds.windows(2).take(MOST_CASES) {
                let cost = cases.cost + usize::from(length > 3);
                let readings = readings(document, case[0]..case[1]);
                layouts.extend(readings.iter().take(4).map(|one| Layout::new(document, one, cost)));
            }
        }
    }
    // A long text is seldom ambiguous, and each layout of it takes much memory.
    let most = if document.words.len() > 100_000 { 3 } else { usize::MAX };
    let readings = readings(document, 0..document.lines.len());
    layouts.extend(readings.iter().take(most).map(|one| Layout::new(document, one, whole_cost)));
    layouts
}

pub fn likeliest_layout(document: &Document) -> Option<Layout> {
    readings(document, 0..document.lines.len()).first().map(|one| Layout::new(document, one, 0))
}

impl Layout {
    fn new(document: &Document, reading: &Reading, cost: usize) -> Self {
        let mut layout = Self { cost: cost + reading.cost, ..Self::default() };
        for section in &reading.sections {
            if section.is_header() {
                layout.add_header(document, section.lines.start);
            } else {
                layout.add_block(document, section);
            }
        }
        let counts = layout.counts();
        let is_count = |field: &Field| counts.contains(&field.cells[0].word);
        layout.fields.retain(|field| field.role != Role::Scalar || !is_count(field));
        layout
    }

    /// The words that count runs.
    pub fn counts(&self) -> HashSet<usize> {
        self.runs.iter().filter_map(|run| Some(run.count?.word)).collect()
    }

    fn add_run(&mut self, count: Option<Count>, items: Items, length: usize, cost: usize) -> usize {
        self.runs.push(Run { count, items, length, cost });
        self.runs.len() - 1
    }

    fn add_field(&mut self, document: &Document, role: Role, cells: Vec<Cell>) {
        let numbers = || cells.iter().map(|cell| document.number(cell.word));
        if let (Some(Some(least)), Some(Some(most))) = (numbers().min(), numbers().max()) {
            self.fields.push(Field { cells, role, least, most });
        }
    }

    /// Adds the last `length` words of a line as a run, and returns them.
    fn add_row(
        &mut self,
        document: &Document,
        line: usize,
        count: Option<Count>,
        length: usize,
        cost: usize,
    ) -> Vec<Cell> {
        let run = self.add_run(count, Items::Words(line..line + 1), length, cost);
        let words = document.words_of(line).skip(document.width(line) - length);
        words.enumerate().map(|(item, word)| Cell { word, owner: Some((run, item)) }).collect()
    }

    fn add_header(&mut self, document: &Document, line: usize) {
        let words = document.words_of(line);
        let mut scalars = words.clone();
        // One of the first few words may count all the words after them.
        let mut places = (1..=3).flat_map(|skipped| (0..skipped).map(move |at| (skipped, at)));
        let own_count = places.find(|&(skipped, at)| {
            let rest = words.len().saturating_sub(skipped);
            rest > 1 && document.count(words.start + at) == Some(rest)
        });
        if let Some((skipped, at)) = own_count.filter(|place| place.0 == 1 || words.len() > 5) {
            let count = Count { word: words.start + at, fit: Fit::Same };
            let cells = self.add_row(document, line, Some(count), words.len() - skipped, 0);
            self.add_field(document, Role::Row, cells);
            scalars.end = words.start + skipped;
        } else if words.len() > 1 {
            let is_alone = document.lines.len() == 1;
            let cost = if words.len() > 4 || is_alone { 0 } else { 4 };
            let cells = self.add_row(document, line, None, words.len(), cost);
            if words.len() > MOST_COLUMNS {
                self.add_field(document, Role::Row, cells);
                scalars.end = words.start;
            }
        }
        for word in scalars {
            self.add_field(document, Role::Scalar, vec![Cell { word, owner: None }]);
        }
        self.add_strings(document, words, 0);
    }

    /// Adds each of a few words as a run of letters, counted by the word before or by nothing.
    fn add_strings(&mut self, document: &Document, words: Range<usize>, cost: usize) {
        for word in words.clone().take(40) {
            let length = document.letters(word);
            let is_bits =
                length > 2 && document.spelling(word).bytes().all(|byte| b"01".contains(&byte));
            if length > 1 && (document.number(word).is_none() || is_bits) {
                let is_counted = word > words.start && document.count(word - 1) == Some(length);
                let count = is_counted.then(|| Count { word: word - 1, fit: Fit::Same });
                self.add_run(count, Items::Letters(word..word + 1), length, cost);
            }
        }
    }

    fn add_block(&mut self, document: &Document, section: &Section) {
        let (lines, words) = (section.lines.clone(), document.words_in(&section.lines));
        let (height, width) = (lines.len(), document.width(lines.start));
        if let (Across::Words(count), None, 1) = (section.across, section.down, height) {
            let cells = self.add_row(document, lines.start, Some(count), width, 0);
            self.add_field(document, Role::Row, cells);
            return self.add_strings(document, words, 1);
        }
        let run = (height > 1 || section.down.is_some()).then(|| {
            self.add_run(section.down, Items::Lines((lines.start..=lines.end).collect()), height, 0)
        });
        let is_even = lines.clone().all(|line| document.width(line) == width);
        let letters = words.clone().last().map_or(0, |word| document.letters(word));
        match section.across {
            Across::Letters(count) => {
                self.add_run(Some(count), Items::Letters(words), letters, 0);
                return;
            }
            Across::Words(count) => {
                _ = self.add_run(Some(count), Items::Words(lines.clone()), width, 0)
            }
            Across::Uncounted
                if lines.clone().all(|line| document.counts_itself(line))
                    && (!is_even || width > 3 || height < 4) =>
            {
                let mut cells = Vec::new();
                for line in lines.clone() {
                    let count = Count { word: document.words_of(line).start, fit: Fit::Same };
                    let (length, cost) = (document.width(line) - 1, usize::from(height > 4));
                    cells.extend(self.add_row(document, line, Some(count), length, cost));
                }
                self.add_field(document, Role::Row, cells);
                if !is_even {
                    return;
                }
            }
            Across::Uncounted if is_even && width > 4 => {
                _ = self.add_run(None, Items::Words(lines.clone()), width, 1)
            }
            Across::Uncounted => {
                for line in lines.clone().take(40).filter(|&line| document.width(line) > 4) {
                    self.add_row(document, line, None, document.width(line), 2);
                }
            }
        }
        let is_string = |word: usize| document.number(word).is_none();
        let is_as_long = |word| document.letters(word) == letters;
        if width == 1
            && letters > 1
            && words.clone().any(is_string)
            && words.clone().all(is_as_long)
        {
            self.add_run(None, Items::Letters(words.clone()), letters, 0);
        }
        self.add_strings(document, words, usize::from(height > 4));
        self.add_columns(document, section, run);
    }

    fn add_columns(&mut self, document: &Document, section: &Section, run: Option<usize>) {
        let lines = section.lines.clone();
        let cell = |line, word| Cell { word, owner: run.map(|run| (run, line - lines.start)) };
        let widest = lines.clone().map(|line| document.width(line)).max().unwrap_or(0);
        if widest > MOST_COLUMNS || section.across != Across::Uncounted {
            let row = |line| document.words_of(line).map(move |word| cell(line, word));
            return self.add_field(document, Role::Row, lines.clone().flat_map(row).collect());
        }
        let is_type = |word| document.number(word).is_none_or(|number| (0..=4).contains(&number));
        let has_types =
            lines.clone().filter_map(|line| document.words_of(line).next()).all(is_type);
        let mut by_type = BTreeMap::<_, Vec<_>>::new();
        for column in 0..widest {
            let mut cells = Vec::new();
            for line in lines.clone().filter(|&line| column < document.width(line)) {
                let first = document.words_of(line).start;
                cells.push(cell(line, first + column));
                if has_types && column > 0 && by_type.len() < 30 {
                    let of_type = by_type.entry((document.spelling(first), column)).or_default();
                    of_type.push(cell(line, first + column));
                }
            }
            self.add_field(document, Role::Column(column), cells);
        }
        if by_type.len() < 30 {
            for ((_, column), cells) in by_type {
                self.add_field(document, Role::ColumnOfType(column), cells);
            }
        }
    }
}
