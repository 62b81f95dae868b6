//! Guesses which numbers count which lines, words and letters, by a beam search over the lines.

use std::collections::BTreeMap;
use std::ops::Range;

use super::document::Document;
use crate::sorting::sorted_by;

const BEAM: usize = 12;
/// Readings that cost this much more than the best are dropped.
const MARGIN: usize = 4;
/// How many of the latest numbers can be counts.
const SCOPE: usize = 8;
/// A longer reading is cut short. Deleting cases brings the rest into view.
const MOST_SECTIONS: usize = 40;

/// How many items a count of `n` stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fit {
    Same,
    OneLess,
    OneMore,
    Double,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Count {
    pub word: usize,
    pub fit: Fit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Across {
    Uncounted,
    Words(Count),
    Letters(Count),
}

/// A header, a row, or a block of lines.
#[derive(Clone)]
pub struct Section {
    pub lines: Range<usize>,
    pub down: Option<Count>,
    pub across: Across,
}

impl Section {
    pub fn is_header(&self) -> bool {
        self.lines.len() == 1 && self.down.is_none() && self.across == Across::Uncounted
    }
}

#[derive(Clone, Default)]
pub struct Reading {
    /// How much is left unexplained, or explained in an unusual way.
    pub cost: usize,
    pub sections: Vec<Section>,
    /// Numbers from headers, and whether each counts something yet.
    scope: Vec<(usize, bool)>,
}

impl Reading {
    /// Each count in scope, the items that it would stand for, and the cost of taking it so.
    fn counts(&self, document: &Document) -> Vec<(Count, usize, usize)> {
        let mut counts = Vec::new();
        for &(word, is_used) in &self.scope {
            let n = document.count(word).unwrap_or(0);
            let fits = [
                (Fit::Same, n, 0),
                (Fit::OneLess, n.saturating_sub(1), 1),
                (Fit::OneMore, n + 1, 3),
                (Fit::Double, 2 * n, 3),
            ];
            for (fit, items, cost) in fits.into_iter().filter(|&(_, items, _)| items > 0) {
                counts.push((Count { word, fit }, items, cost + usize::from(is_used)));
            }
        }
        counts
    }

    fn mark_used(&mut self, count: Count) {
        self.scope.iter_mut().for_each(|(word, is_used)| *is_used |= *word == count.word);
    }
}

struct Reader<'a> {
    document: &'a Document,
    lines: Range<usize>,
    /// For each line, where the lines of its width end.
    same_width_until: Vec<usize>,
}

impl Reader<'_> {
    fn same_width_until(&self, line: usize) -> usize {
        self.same_width_until[line - self.lines.start]
    }

    /// The ways to go on by one section, which starts at `line`.
    fn extensions(&self, reading: &Reading, line: usize) -> Vec<Reading> {
        let mut heights = vec![(None, 1, 0)];
        if self.same_width_until(line) > line + 1 {
            heights.push((None, self.same_width_until(line) - line, 7));
        }
        let counted = reading.counts(self.document).into_iter();
        heights.extend(counted.map(|(count, height, cost)| (Some(count), height, cost)));
        let mut extensions = Vec::new();
        for (down, height, cost) in heights {
            let lines = line..line + height;
            if lines.end > self.lines.end {
                continue;
            }
            let mut reading = reading.clone();
            down.inspect(|&count| reading.mark_used(count));
            for (across, cost_across) in self.ways_across(&reading, &lines) {
                let (mut next, section) =
                    (reading.clone(), Section { lines: lines.clone(), down, across });
                next.cost += 1 + cost + cost_across;
                if let Across::Words(count) | Across::Letters(count) = across {
                    next.mark_used(count);
                } else if section.is_header() {
                    next.cost += 2;
                    let words = self.document.words_of(line).take(SCOPE);
                    let counts = words.filter(|&word| self.document.count(word) > Some(0));
                    next.scope.extend(counts.map(|word| (word, false)));
                    next.scope.drain(..next.scope.len().saturating_sub(SCOPE));
                }
                next.sections.push(section);
                extensions.push(next);
            }
        }
        extensions
    }

    fn ways_across(&self, reading: &Reading, lines: &Range<usize>) -> Vec<(Across, usize)> {
        let document = self.document;
        let sample = || lines.clone().take(50).chain([lines.end - 1]);
        if self.same_width_until(lines.start) < lines.end {
            let is_explained = sample().all(|line| document.counts_itself(line));
            let cost = if sample().all(|line| document.width(line) <= 5) { 3 } else { 6 };
            return vec![(Across::Uncounted, if is_explained { 0 } else { cost })];
        }
        let width = document.width(lines.start);
        let last_word = |line| document.words_of(line).last();
        let letters =
            last_word(lines.start).map(|word| document.letters(word)).filter(|&letters| {
                sample().filter_map(last_word).all(|word| document.letters(word) == letters)
            });
        let is_text = sample().filter_map(last_word).any(|word| document.number(word).is_none());
        let unexplained_letters = if is_text { letters.unwrap_or(0).saturating_sub(1) } else { 0 };
        let mut ways =
            vec![(Across::Uncounted, (width.saturating_sub(3) + unexplained_letters).min(6))];
        for (count, items, cost) in reading.counts(document) {
            if items == width {
                // Narrow blocks are more often records than grids.
                let is_narrow = lines.len() > 1 && width <= 3;
                ways.push((Across::Words(count), cost + usize::from(is_narrow)));
            }
            if Some(items) == letters && (is_text || (width == 1 && items > 1)) {
                ways.push((Across::Letters(count), cost + usize::from(!is_text)));
            }
        }
        ways
    }
}

/// The likeliest readings of some lines, the best first, with costs relative to the best.
pub fn readings(document: &Document, lines: Range<usize>) -> Vec<Reading> {
    let mut same_width_until = vec![lines.end; lines.len()];
    for line in lines.clone().skip(1).rev() {
        let (at, is_same) = (line - lines.start, document.width(line - 1) == document.width(line));
        same_width_until[at - 1] = if is_same { same_width_until[at] } else { line };
    }
    let reader = Reader { document, lines: lines.clone(), same_width_until };
    let mut open = BTreeMap::from([(lines.start, vec![Reading::default()])]);
    let (mut furthest, mut steps) = (Vec::new(), 0);
    while let Some((line, beam)) = open.pop_first() {
        let mut beam = sorted_by(beam, |reading| reading.cost);
        beam.truncate(BEAM);
        steps += 1;
        for reading in beam.iter().filter(|reading| reading.sections.len() < MOST_SECTIONS) {
            if line < lines.end && steps < 10 * MOST_SECTIONS {
                for next in reader.extensions(reading, line) {
                    let end = next.sections.last().map_or(lines.end, |section| section.lines.end);
                    open.entry(end).or_default().push(next);
                }
            }
        }
        furthest = beam;
    }
    let least = furthest.first().map_or(0, |reading| reading.cost);
    furthest.iter_mut().for_each(|reading| reading.cost -= least);
    furthest.retain(|reading| reading.cost <= MARGIN);
    furthest
}
