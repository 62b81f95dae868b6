//! Tries every reading of some lines, and keeps those that the rules leave open.

use super::form::{Form, is_blank};
use super::labels::{self, Standing};
use super::list;
use super::remarks::{self, tokens};
use super::rows::{Entries, Grid, Rows};
use crate::input::error::{InputError, Parsed, Place, refuse};
use crate::message;
use crate::message::Parameter;

pub struct Reading<'a, T> {
    pub grid: Grid<T>,
    /// The number of its first row's line.
    pub line: u64,
    /// The lines that it leaves out, and what it takes each for.
    pub skipped: Vec<(&'a str, &'static str)>,
    /// It leaves out the first column.
    pub has_labels: bool,
}

/// One reading or more, or what stopped the nearest.
type Found<'a, E> = Parsed<Vec<Reading<'a, <E as Entries>::Value>>>;

pub struct Reader<'a, E> {
    pub text: &'a str,
    pub entries: &'a E,
    pub as_is: bool,
}

impl<'a, E: Entries> Reader<'a, E> {
    pub fn readings(&self, lines: Vec<&'a str>) -> Found<'a, E> {
        let Some(list) = list::find(self.text, &lines)? else {
            let lines = Vec::from_iter(lines.into_iter().map(list::unwrapped));
            return if self.as_is { self.forms(&lines, None, false) } else { self.sized(&lines) };
        };
        let is_remark = |line| !self.as_is && remarks::is_remark(line, "", self.entries);
        match list.beside.iter().find(|line| !is_blank(line) && !is_remark(line)) {
            Some(line) => Place::of(self.text, line).refuse("found more beside the list"),
            None => Ok(less(self.forms(&list.rows, None, list.is_table)?, &list.beside, REMARK)),
        }
    }

    /// A first line such as `8`, `8 6` or `8x6` may be the size of the rest.
    fn sized(&self, lines: &[&'a str]) -> Found<'a, E> {
        let whole = self.between_remarks(lines);
        let mut filled = remarks::trim(lines, self.entries).filter(|&at| !is_blank(lines[at]));
        let (Some(first), Some(second)) = (filled.next(), filled.next()) else { return whole };
        let (line, next, place) = (lines[first], lines[second], Place::of(self.text, lines[first]));
        let plain = whole.iter().flatten().find(|own| own.line == place.line && !own.has_labels);
        let Some(size) = size(line).filter(|_| plain.is_some() || whole.is_err()) else {
            return whole;
        };
        let Ok(mut rest) = self.between_remarks(&lines[first + 1..]) else { return whole };
        let ([width, height], is_lone) = (rest[0].grid.size, size.len() == 1);

        // `2 2` over `1 3` may as well be a row of weights.
        let shape = |line: &str| (tokens(line).count(), line.chars().find(|c| ",;\t".contains(*c)));
        let has_numbers = next.trim_start().starts_with(char::is_numeric);
        let is_alike = has_numbers && shape(line) == shape(next) && !rest[0].has_labels;
        let may_be_row = is_alike && [shape(line).0, width] == [size.len(); 2];
        let is_marks = line.matches(char::is_numeric).all(|digit| self.entries.is_entry(digit));
        let is_marks = is_marks && shape(line).0 == size.len();
        let is_clean = is_marks && plain.is_some_and(|plain| plain.grid.is_clean);
        rest.retain(|&Reading { grid: Grid { size: [width, height], .. }, .. }| {
            // One number may give the rows alone, and blanks at the ends of rows may be lost.
            let may_differ = |side| !is_clean && (is_lone || !has_numbers && side > width);
            let fits = |(&rows, &side)| rows == height && (side == width || may_differ(side));
            size.iter().zip(size.iter().rev()).any(fits) && (height > 1 || !may_be_row && !is_clean)
        });
        let rest = less(less(rest, &[line], "the size"), &lines[..first], REMARK);
        match rest[..] {
            _ if may_be_row => Ok(whole?.into_iter().chain(rest).collect()),
            [] if is_marks || is_lone && line.len() == next.len() => whole,
            [] => place.refuse(format!("found a size, but {height} rows follow, {width} wide")),
            _ => Ok(rest),
        }
    }

    fn between_remarks(&self, lines: &[&'a str]) -> Found<'a, E> {
        let span = remarks::trim(lines, self.entries);
        let (above, below) = (&lines[..span.start], &lines[span.end..]);
        let titles = [above.last(), below.first()].map(|title| title.copied().unwrap_or_default());
        Ok(less(self.forms(&lines[span], Some(titles), false)?, &[above, below].concat(), REMARK))
    }

    /// No entry holds a separator, so the first form that fits gives what any other would. Labels
    /// are looked for if `titles` are given: the remarks just above and below.
    fn forms(&self, lines: &[&'a str], titles: Option<[&str; 2]>, is_table: bool) -> Found<'a, E> {
        let (forms, mut errors) = (Form::all(lines, |own| self.entries.is_entry(own)), Vec::new());
        for &form in &forms {
            let (lines, is_ruled) = form.rows(lines);
            let all = Rows::new(self.text, lines, form, is_table || forms != [Form::BLANKS]);
            let whole = self.reading(&all).map_err(|error| errors.push(error)).ok();
            let (fits, is_clean) = (whole.is_some(), whole.iter().any(|own| own.grid.is_clean));
            let mut found = Vec::from_iter(whole);
            let choices = titles.map(|own| labels::choices(&all, is_ruled, own, self.entries));
            for choice in choices.into_iter().flatten() {
                let is_sure = choice.standing == Standing::Sure;
                if !is_sure && is_clean || choice.standing == Standing::Rival && !fits {
                    continue;
                }
                match self.reading(&choice.rows) {
                    Ok(own) if choice.width.is_some_and(|width| width != own.grid.size[0]) => {}
                    Ok(own) if is_sure => return Ok(less(vec![own], &[choice.header], "labels")),
                    Ok(own) => found.extend(less(vec![own], &[choice.header], "labels")),
                    Err(error) => errors.push(error),
                }
            }
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Err(errors.into_iter().rev().max_by_key(InputError::place).expect("a form was tried"))
    }

    fn reading(&self, rows: &Rows<'a>) -> Parsed<Reading<'a, E::Value>> {
        let Some(first) = rows.lines.first() else { return refuse!("found no grid") };
        let first = rows.lines.iter().find(|line| !line.trim().is_empty()).unwrap_or(first);
        let (line, has_labels) = (Place::of(self.text, first).line, rows.has_labels);
        // What stops a reading at its top or its left may be labels of some other kind.
        let grid = self.entries.grid(rows).map_err(|error| match error.place() {
            Some(at) if self.entries.has_flags() && (at.line == line || at.column == 1) => {
                let [rows, columns] = ["skip_rows", "skip_columns"].map(|n| Parameter::set(n, "N"));
                error.and(message!["; ", rows, " and ", columns, " drop what is not in the grid"])
            }
            _ => error,
        })?;
        Ok(Reading { grid, line, skipped: Vec::new(), has_labels })
    }
}

const REMARK: &str = "a remark";

fn less<'a, T>(
    mut found: Vec<Reading<'a, T>>,
    lines: &[&'a str],
    what: &'static str,
) -> Vec<Reading<'a, T>> {
    for Reading { skipped, .. } in &mut found {
        skipped.extend(lines.iter().filter(|line| !is_blank(line)).map(|&line| (line, what)));
        skipped.sort_by_key(|(line, _)| line.as_ptr());
    }
    found
}

fn size(line: &str) -> Option<Vec<usize>> {
    let sides = tokens(line).flat_map(|token| token.split(['x', 'X', '×']));
    let number = |side: &str| side.parse().ok().filter(|_| !side.starts_with(['0', '+']));
    let size: Vec<_> =
        sides.filter(|own| !own.is_empty()).take(3).map(number).collect::<Option<_>>()?;
    (size.len() < 3 && line.trim_start().starts_with(char::is_numeric)).then_some(size)
}
