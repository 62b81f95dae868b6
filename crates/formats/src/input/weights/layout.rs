//! Finds the table in a text file: its lines, its separator and its labels.

use super::entries::{Entries, fields, filled};
use super::table::{Spot, WeightTable};
use crate::input::error::{Notices, Parsed, refuse};
use crate::input::region::fields::{Line, lines};
use crate::wording::quoted;

pub(super) fn read(text: &str, notices: Notices) -> Parsed<WeightTable> {
    let rows = || lines(text).filter(|line| !line.is_blank() && !is_comment(line.text));
    let count = rows().count();
    let separator = separator(rows, count, notices)?;
    let first = rows().next().unwrap_or(Line { number: 1, cut: 0, text: "" });
    let top = || fields(first.text, separator);
    let left = || rows().map(|line| fields(line.text, separator).next().unwrap_or_default());
    let width = filled(top());

    let has_labels = top().next() == Some("")
        && are_labels(|| top().take(width).skip(1))
        && are_labels(|| left().skip(1));
    let labels = usize::from(has_labels);
    let mut entries = Entries::new(count - labels, width - labels, separator)?;
    if has_labels {
        notices.push("skipped the first row and the first column, which are labels".into());
    } else if count > 1 && top().take(width).all(is_name) {
        return refuse!(
            "line {}, row 1, column 1: found {}, expected weights; if the line is a header, start it with \"# \"",
            first.number,
            quoted(first.text)
        );
    }
    for line in rows().skip(labels) {
        entries.push_row(Some(line.number), fields(line.text, separator).skip(labels))?;
    }
    let table = entries.finish()?;
    check_gaps(text, width, labels, notices)?;

    // pandas numbers its rows and columns from 0, and writes either set of labels without the other.
    let is_header = count > 1 && counts_from(0, top().take(width));
    let is_index = width > 1 && counts_from(0, left());
    for (is_suspect, length, what) in [(is_header, width, "row"), (is_index, count, "column")] {
        let looks = if length == 1 {
            "is a lone 0, as a label may be"
        } else {
            "counts up from 0, as labels do"
        };
        let found = format!("line {}: the first {what} {looks}", first.number);
        // Real tables often start with 0 or 0,1, so that alone is too little to refuse one for.
        if is_suspect && (length > 2 || length == 2 && rows().any(|row| row.text.contains(".0"))) {
            return refuse!("{found}; remove it, or write its 0 as 0.0 if it holds weights");
        }
        notices.extend(
            is_suspect
                .then(|| format!("{found}, but is taken as weights"))
                .map(crate::message::Message::from),
        );
    }
    Ok(table)
}

/// Excel's `sep=;` counts as one. Its `#N/A` and `#DIV/0!`, and a column headed `#`, do not.
fn is_comment(line: &str) -> bool {
    let Some(rest) = line.trim_start_matches([' ', '\t', '"']).strip_prefix('#') else {
        return line.starts_with("sep=") && line.len() == 5;
    };
    let word = rest.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let is_error = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    !is_error && !rest.starts_with([',', ';', '\t', '"'])
}

fn separator<'a, I: Iterator<Item = Line<'a>>>(
    rows: impl Fn() -> I,
    count: usize,
    notices: Notices,
) -> Parsed<char> {
    let has = |c: char| rows().any(|line| line.text.trim().contains(c));
    if let Some(line) = rows().find(|line| line.text.contains(';')) {
        let is_one_column = || rows().all(|line| filled(fields(line.text, ';')) == 1);
        if has(',') && (count == 1 || is_one_column()) {
            return refuse!(
                "line {}: found {}, whose commas may part entries or mark decimals; \
                 write a row on each line, with decimal points and no semicolons",
                line.number,
                quoted(line.text)
            );
        }
        notices.extend((count == 1).then(|| "in a file, semicolons part entries, not rows".into()));
        return Ok(';');
    }
    let tabs_follow_commas = || rows().any(|line| line.text.contains(",\t"));
    Ok(match () {
        () if has('\t') && !tabs_follow_commas() => '\t',
        () if has(',') => ',',
        () => ' ',
    })
}

/// Between two rows, bare separators are a row of missing values, and so is a blank line in one column.
fn check_gaps(text: &str, columns: usize, labels: usize, notices: Notices) -> Parsed<()> {
    let (mut rows, mut blank, mut missing, mut skipped) = (0, None, None::<Spot>, None);
    for line in lines(text).filter(|line| !is_comment(line.text)) {
        if !line.is_blank() {
            if let Some(spot) = missing {
                return Err(spot.blame("found an empty row, expected weights"));
            }
            (rows, skipped) = (rows + 1, skipped.or(blank));
        } else if rows > 0 && columns > 1 && line.text.trim().is_empty() {
            blank.get_or_insert(line.number);
        } else if rows > 0 {
            missing.get_or_insert(Spot { line: Some(line.number), row: rows - labels, column: 0 });
        }
    }
    notices.extend(
        skipped
            .map(|line| format!("skipped blank lines between rows, from line {line}"))
            .map(crate::message::Message::from),
    );
    Ok(())
}

/// Names, or numbers that count up. A lone 1 beside an empty corner is more likely a weight.
fn are_labels<'a, I: Iterator<Item = &'a str>>(labels: impl Fn() -> I) -> bool {
    labels().next().is_some()
        && (labels().all(is_name)
            || counts_from(0, labels())
            || counts_from(1, labels()) && labels().nth(1).is_some())
}

fn is_name(field: &str) -> bool {
    field.starts_with(char::is_alphabetic) && field.parse::<f64>().is_err()
}

fn counts_from<'a>(start: usize, fields: impl Iterator<Item = &'a str>) -> bool {
    (start..).zip(fields).all(|(number, field)| field.parse() == Ok(number))
}
