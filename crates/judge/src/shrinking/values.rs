//! Lowers numbers and makes letters plainer, deleting nothing.

use super::document::{Document, Edit};
use super::layout::likeliest_layout;
use super::shrinker::Shrinker;
use crate::error::Result;
use crate::sorting::sorted_by;

/// How many numbers, or letters, are tried one by one.
const MOST_SINGLES: usize = 40;

/// Lowers whole fields, then equal numbers together, then single numbers.
pub fn lower_numbers(shrinker: &mut Shrinker) -> Result<()> {
    let document = Document::new(&shrinker.best);
    let Some(layout) = likeliest_layout(&document) else { return Ok(()) };
    let counts = layout.counts();
    let numbers: Vec<_> = document.words.iter().map(|word| word.number).collect();
    let is_free = |word: &usize| numbers[*word].is_some() && !counts.contains(word);
    let free: Vec<_> = (0..numbers.len()).filter(is_free).collect();
    let mut lowering = Lowering { shrinker, document: &document, numbers };

    let fields = layout.fields.iter().filter(|field| field.cells.len() > 1 && field.is_whole());
    let fields = fields.take(MOST_SINGLES).map(|field| field.words().collect());
    let large = free
        .iter()
        .copied()
        .filter(|&word| document.number(word).is_some_and(|number| number.unsigned_abs() > 20));
    for words in [large.collect(), free.clone()].into_iter().chain(fields) {
        lowering.lower_together(&words)?;
    }
    let equals = grouped(&free, &|word| lowering.numbers[word]);
    for words in equals.iter().filter(|words| words.len() > 1).take(MOST_SINGLES) {
        lowering.lower_equals(words)?;
    }
    free.chunks(1).take(MOST_SINGLES).try_for_each(|word| lowering.lower_equals(word))
}

/// The places with each value, from the least.
fn grouped(places: &[usize], value: &dyn Fn(usize) -> Option<i64>) -> Vec<Vec<usize>> {
    let places = sorted_by(places.to_vec(), |&place| value(place));
    places.chunk_by(|&a, &b| value(a) == value(b)).map(Vec::from).collect()
}

struct Lowering<'a, 'b> {
    shrinker: &'a mut Shrinker<'b>,
    document: &'a Document,
    numbers: Vec<Option<i64>>,
}

type Change<'a> = &'a dyn Fn(i64) -> i64;

impl Lowering<'_, '_> {
    /// Makes the first of the changes that is wanted, and says whether there was one.
    fn change(&mut self, words: &[usize], changes: &[Change]) -> Result<bool> {
        let changed = |change: &Change| {
            let mut edit = Edit::new(self.document);
            edit.numbers.clone_from(&self.numbers);
            words.iter().for_each(|&word| edit.numbers[word] = self.numbers[word].map(change));
            edit
        };
        let adopted =
            self.shrinker.adopt_first(&mut changes.iter().map(|it| changed(it).text()))?;
        let numbers = adopted.map(|index| changed(&changes[index]).numbers);
        Ok(numbers.map(|numbers| self.numbers = numbers).is_some())
    }

    fn lower_together(&mut self, words: &[usize]) -> Result<()> {
        let mut values: Vec<_> = words.iter().filter_map(|&word| self.numbers[word]).collect();
        values.sort_unstable();
        values.dedup();
        let Some(&least) = values.first() else { return Ok(()) };
        let rank = |value| values.partition_point(|&other| other < value) as i64;
        // This rank keeps each sign.
        let signed = |value: i64| {
            rank(value) - rank(0) + i64::from(value > 0 && values.binary_search(&0).is_err())
        };
        let shifted = |value: i64| value.saturating_sub(least).saturating_add(1);
        self.change(words, &[&|_| 0, &|_| 1, &rank, &signed, &shifted])?;
        while self.change(words, &[&|n| n / 1000, &|n| n / 10, &|n| n / 2])? {}
        Ok(())
    }

    /// Bisects down to about two leading digits: further ones cost runs and tell little.
    fn lower_equals(&mut self, words: &[usize]) -> Result<()> {
        let value = self.numbers[words[0]].unwrap_or(0);
        let sign = value.signum();
        if self.change(words, &[&|_| 0, &|_| 1, &|_| sign, &|_| 2 * sign])? {
            return Ok(());
        }
        let (mut low, mut high) = (2, value.saturating_abs());
        while high - low > 1 + high / 128 {
            let middle =
                if high / low > 4 { low * (high / low).isqrt() } else { low + (high - low) / 2 };
            let unit = 10i64.pow((middle - low).ilog10());
            let middle = middle / unit * unit;
            if self.change(words, &[&|_| sign * middle])? {
                high = middle;
            } else {
                low = middle;
            }
        }
        Ok(())
    }
}

/// Replaces letters by plainer ones: all of a kind at once, then one at a time.
pub fn simplify_letters(shrinker: &mut Shrinker) -> Result<()> {
    let plainer = |text: &str, letter: char| match letter {
        'a'..='z' => ('a'..letter).take(3).collect(),
        'A'..='Z' => {
            let used = text.chars().find(|&other| other == '.' || ('A'..letter).contains(&other));
            used.into_iter().chain(['A']).collect()
        }
        '1'..='9' => vec!['0'],
        _ if letter.is_ascii_punctuation() && text.contains('.') => vec!['.'],
        _ => Vec::new(),
    };
    let document = Document::new(&shrinker.best);
    let strings = (0..document.words.len()).filter(|&word| document.number(word).is_none());
    let mut places: Vec<_> = strings.flat_map(|word| document.span(word)).collect();
    places.retain(|&at| shrinker.best.as_bytes()[at].is_ascii());
    let alike = grouped(&places, &|at| Some(shrinker.best.as_bytes()[at].into()));
    let singles = places.chunks(1).take(2 * MOST_SINGLES);
    for places in alike.iter().map(Vec::as_slice).chain(singles) {
        let text = shrinker.best.clone();
        let letters: Vec<char> = plainer(&text, char::from(text.as_bytes()[places[0]]));
        shrinker.adopt_first(&mut letters.into_iter().map(String::from).map(|letter| {
            let mut text = text.clone();
            places.iter().for_each(|&at| text.replace_range(at..=at, &letter));
            text
        }))?;
    }
    Ok(())
}
