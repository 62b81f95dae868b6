//! Guesses where the test cases of a file begin.

use super::document::Document;
use crate::sorting::sorted_by;

pub struct Cases {
    /// The word that counts them.
    pub count: Option<usize>,
    /// The first line of each, and the line after the last.
    pub bounds: Vec<usize>,
    pub cost: usize,
}

/// A part of a case, which is as many lines as `constant` plus some numbers of its first line.
#[derive(Clone, Copy)]
struct Part {
    constant: usize,
    /// The weight of each of the first numbers.
    weights: [usize; 3],
}

impl Part {
    fn all() -> impl Iterator<Item = Self> + Clone {
        let simple = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let sums = [[1, 1, 0], [0, 1, 1], [1, 0, 1], [2, 0, 0], [1, 1, 1]];
        let weights = simple.into_iter().chain(sums);
        weights.flat_map(|weights| (0..6).map(move |constant| Self { constant, weights }))
    }

    fn is_constant(self) -> bool {
        self.weights == [0; 3]
    }

    fn end(self, document: &Document, line: usize) -> Option<usize> {
        let mut words = document.lines.get(line)?.words.clone();
        let mut end = line + self.constant;
        for weight in self.weights {
            let word = words.next();
            if weight > 0 {
                end = end.checked_add(weight * document.count(word?)?)?;
            }
        }
        (end > line && end <= document.lines.len()).then_some(end)
    }
}

/// Follows cases of these parts from `start`, as long as each part begins as it did in the first.
fn walk(document: &Document, start: usize, parts: &[Part], most: usize) -> Vec<usize> {
    let (mut bounds, mut line, mut widths) = (vec![start], start, [None; 2]);
    while bounds.len() <= most {
        for (part, width) in parts.iter().zip(&mut widths) {
            let Some(end) = part.end(document, line) else { return bounds };
            if *width.get_or_insert(document.width(line)) != document.width(line) {
                return bounds;
            }
            line = end;
        }
        bounds.push(line);
    }
    bounds
}

/// The likeliest ways to cut the text into two or more cases, not all of one line.
pub fn splits(document: &Document) -> Vec<Cases> {
    let total = document.lines.len();
    let mut found: Vec<Cases> = Vec::new();
    let mut offer = |count, bounds: Vec<usize>, cost: usize| {
        let (cases, end) = (bounds.len() - 1, bounds[bounds.len() - 1]);
        // One line may be left over, such as the `0` that ends the file.
        if cases >= 2 && end - bounds[0] > cases && end + 1 >= total {
            let cost = cost + usize::from(end < total && Option::is_some(&count));
            found.push(Cases { count, bounds, cost });
        }
    };
    for start in 1..total.min(3) {
        for word in document.words_of(start - 1).take(3) {
            let Some(cases) = document.count(word).filter(|&cases| cases < total) else { continue };
            let cost = usize::from(start > 1 || document.width(0) > 1);
            let second_parts = Part::all().filter(|part| !part.is_constant());
            let pairs = Part::all().flat_map(|a| second_parts.clone().map(move |b| vec![a, b]));
            for parts in Part::all().map(|part| vec![part]).chain(pairs) {
                let bounds = walk(document, start, &parts, cases);
                if bounds.len() == cases + 1 {
                    offer(Some(word), bounds, cost + usize::from(parts.len() > 1 && cases < 4));
                }
            }
            let alike =
                (start..total).filter(|&line| document.width(line) == document.width(start));
            let bounds: Vec<_> = alike.chain([total]).collect();
            if bounds.len() == cases + 1 {
                offer(Some(word), bounds, cost + 1);
            }
        }
    }
    for part in Part::all() {
        let mut bounds = walk(document, 0, &[part], total);
        let is_zero = |line| document.words_of(line).all(|word| document.count(word) == Some(0));
        if bounds.ends_with(&[total.saturating_sub(1), total]) && is_zero(total - 1) {
            bounds.pop();
        }
        let is_regular = bounds
            .iter()
            .all(|&line| line + 1 >= total || document.width(line) != document.width(line + 1));
        let cost =
            usize::from(part.is_constant() && !is_regular) * 2 + usize::from(bounds.len() < 5);
        offer(None, bounds, cost);
    }
    let mut distinct: Vec<Cases> = Vec::new();
    for cases in sorted_by(found, |cases| cases.cost) {
        let is_same = |other: &Cases| (other.count, &other.bounds) == (cases.count, &cases.bounds);
        if distinct.len() < 4 && !distinct.iter().any(is_same) {
            distinct.push(cases);
        }
    }
    distinct
}
