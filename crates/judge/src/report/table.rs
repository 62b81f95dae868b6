//! The report on many solutions: a row for each, and a column for each group.

use std::path::PathBuf;

use console::{Alignment, measure_text_width, pad_str};
use gridproof_formats::wording::{harmless, printable};
use serde_json::json;

use crate::grading::judge::Report;
use crate::grading::scoring::GroupReport;
use crate::report::solution::{self, Call, code_of, short_name};
use crate::report::text::{painted, points_text};
use crate::verdict::Verdict;

/// In place of the verdict of a file that could not be judged.
const NO_VERDICT: &str = "ERROR";

pub struct Row {
    pub file: PathBuf,
    /// An error says why the file could not be judged.
    pub report: Result<Report, String>,
}

impl Row {
    pub fn is_accepted(&self) -> bool {
        self.report.as_ref().is_ok_and(|report| report.verdict() == Verdict::Ok)
    }

    fn verdict_and_score(&self) -> [String; 2] {
        match &self.report {
            Ok(report) => [report.verdict().code().to_owned(), points_text(report.score)],
            Err(_) => [NO_VERDICT.to_owned(), "0".to_owned()],
        }
    }

    fn note(&self) -> String {
        let note =
            self.report.as_ref().map_or_else(String::clone, |report| report.notes.join("; "));
        harmless(&note.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// One object a line. Each row's file replaces the solution in `call`.
pub fn json(call: Call, rows: &[Row]) -> String {
    let line = |Row { file, report }: &Row| {
        let mut object = match report {
            Ok(report) => solution::json(Call { solution: file, ..call }, report),
            Err(reason) => json!({"verdict": NO_VERDICT, "score": 0, "error": reason}),
        };
        object["file"] = file.to_string_lossy().into();
        format!("{object}\n")
    };
    rows.iter().map(line).collect()
}

pub fn text(rows: &[Row], colour: bool) -> String {
    let mut lines = vec![heading(rows)];
    for row in rows {
        let [verdict, score] = row.verdict_and_score();
        let groups = group_cells(row, |code, points| match points {
            None => code.to_owned(),
            Some(points) if code == "OK" => points,
            Some(points) => format!("{code} {points}"),
        });
        let verdict = painted(row.is_accepted(), verdict, colour);
        lines.push([vec![printable(&row.file), verdict, score], groups].concat());
    }
    let width = |column: usize| {
        lines.iter().filter_map(|line| line.get(column)).map(|cell| measure_text_width(cell)).max()
    };
    let widths: Vec<_> = (0..lines[0].len()).filter_map(width).collect();
    let mut text = String::new();
    for line in &lines {
        let side = |column| if column < 2 { Alignment::Left } else { Alignment::Right };
        let cells = line.iter().zip(&widths).enumerate();
        let cells = cells.map(|(column, (cell, &width))| pad_str(cell, width, side(column), None));
        text += &format!("{}\n", Vec::from_iter(cells).join("  ").trim_end());
    }
    let noted = rows.iter().filter(|row| !row.note().is_empty());
    let notes: String =
        noted.map(|row| format!("{}: {}\n", printable(&row.file), row.note())).collect();
    if notes.is_empty() { text } else { format!("{text}\n{notes}") }
}

pub fn csv(rows: &[Row]) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let heading = heading(rows);
    writer.write_record(heading.iter().map(|name| as_text(name)).chain(["note".to_owned()]))?;
    for row in rows {
        let mut cells = vec![as_text(&row.file.to_string_lossy())];
        cells.extend(row.verdict_and_score());
        cells.extend(group_cells(row, |code, points| points.unwrap_or(code.to_owned())));
        cells.resize(heading.len(), String::new());
        writer.write_record(cells.into_iter().chain([as_text(&row.note())]))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

fn heading(rows: &[Row]) -> Vec<String> {
    let report = rows.iter().find_map(|row| row.report.as_ref().ok());
    let groups = report.into_iter().flat_map(|report| &report.groups).map(short_name);
    ["file", "verdict", "score"].into_iter().chain(groups).map(harmless).collect()
}

/// `cell` is given a group's verdict, and its score if it can have one.
fn group_cells(row: &Row, cell: impl Fn(&str, Option<String>) -> String) -> Vec<String> {
    let Ok(report) = &row.report else { return Vec::new() };
    let points = |group: &GroupReport| (group.max_score > 0.0).then(|| points_text(group.score));
    report.groups.iter().map(|group| cell(code_of(report, group), points(group))).collect()
}

/// A spreadsheet would take some beginnings for a formula, and shows them as text after an apostrophe.
fn as_text(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}
