//! Bolder deletions, for a small text from which no chunk can be deleted.

use super::deletion::{Proven, ranked_plans};
use super::document::{Document, Edit};
use super::layout::{Items, Role, layouts};
use super::removal::Removal;
use super::shrinker::{Shrinker, fingerprint};
use crate::error::Result;
use crate::sorting::sorted_by;

const MOST_PLANS: usize = 3;
/// Up to this many items, all pairs of them are tried.
const FEW_ITEMS: usize = 10;
const GUESSES: usize = 80;

/// What becomes of the values in the items that stay.
#[derive(Clone, Copy)]
enum Values {
    Same,
    /// The greatest of the field, for an overflow.
    Greatest,
    /// The next power of ten, which is often the limit.
    Limit,
    /// Each takes on the values deleted before it, so that the sum stays.
    Summed,
    /// Drawn from the field with this seed.
    Redrawn(usize),
    /// All numbers that count and name nothing are drawn from the least few, with this seed.
    Small(usize),
}

/// Returns whether the text became smaller.
pub fn escape(shrinker: &mut Shrinker, proven: &Proven) -> Result<bool> {
    let document = Document::new(&shrinker.best);
    let layouts = layouts(&document);
    let mut places = Vec::new();
    for (layout, plan) in ranked_plans(&document, &layouts, proven) {
        let removal = Removal { document: &document, layout, plan: &plan };
        let (length, place) = (plan.length, plan.place(layout));
        if length < 3 || plan.cost > 1 || places.len() == MOST_PLANS || places.contains(&place) {
            continue;
        }
        places.push(place);
        let without =
            move |a, b| (0..length).filter(|&item| item != a && item != b).collect::<Vec<_>>();
        let few = if length <= FEW_ITEMS { length } else { 0 };
        let pairs = (0..few).flat_map(|a| (0..few).map(move |b| (a, b)));
        let is_lines = |&run: &usize| matches!(layout.runs[run].items, Items::Lines(_));
        let is_square = plan.runs.iter().any(is_lines) && !plan.runs.iter().all(is_lines);

        let merged =
            [Values::Greatest, Values::Limit, Values::Summed].into_iter().flat_map(|way| {
                let last_items = (0..length).rev().take(FEW_ITEMS);
                last_items.map(move |item| revalued(removal, &without(item, item), way))
            });
        let crosses = pairs.clone().filter(|_| is_square).map(|(row, column)| {
            removal.keeping_apart(&without(row, row), &without(column, column))
        });
        let twos = pairs.filter(|(a, b)| a < b).map(|(a, b)| removal.keeping(&without(a, b)));
        // The longer the list, the likelier it is that a shorter one fails.
        let guesses = (0..GUESSES.min(10 * (length - 2))).map(|seed| {
            let values =
                [Values::Same, Values::Small(seed), Values::Redrawn(seed), Values::Small(seed)]
                    [seed % 4];
            let kept = sample(length, seed);
            if is_square && seed % 2 == 0 {
                return removal.keeping_apart(&kept, &choose(length, kept.len(), seed + GUESSES));
            }
            revalued(removal, &kept, values)
        });
        let candidates = merged.chain(crosses).chain(twos).chain(guesses);
        if shrinker.adopt_first(&mut candidates.map(|edit| edit.text()))?.is_some() {
            return Ok(true);
        }
    }
    let mut candidates = without_two_of_a_doubled_count(&shrinker.best).into_iter();
    Ok(shrinker.adopt_first(&mut candidates)?.is_some())
}

/// Where a lone `n` stands above a short row of `2n` words, any two of them may go, not only partners.
fn without_two_of_a_doubled_count(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let mut candidates = Vec::new();
    for (at, pair) in lines.windows(2).enumerate() {
        let words: Vec<_> = pair[1].split_whitespace().collect();
        let half = words.len() / 2;
        let is_doubled = pair[0].trim() == half.to_string() && words.len() == 2 * half;
        if !is_doubled || !(2..=FEW_ITEMS).contains(&half) {
            continue;
        }
        let header = pair[0].replace(pair[0].trim(), &(half - 1).to_string());
        let (before, after) = (lines[..at].concat(), lines[at + 2..].concat());
        let ending = &pair[1][pair[1].trim_end().len()..];
        for second in 0..words.len() {
            for first in 0..second {
                let row = [&words[..first], &words[first + 1..second], &words[second + 1..]];
                candidates
                    .push(format!("{before}{header}{}{ending}{after}", row.concat().join(" ")));
            }
        }
    }
    candidates
}

fn draw(seed: (usize, usize), below: usize) -> usize {
    (fingerprint(seed) % below as u64) as usize
}

/// At least two of three or more items, but not all.
fn sample(length: usize, seed: usize) -> Vec<usize> {
    let further = draw((seed, length), length - 2).min(draw((length, seed), length - 2));
    choose(length, length - 1 - further, seed)
}

fn choose(length: usize, chosen: usize, seed: usize) -> Vec<usize> {
    let mut items = sorted_by((0..length).collect(), |&item| fingerprint((seed, item)));
    items.truncate(chosen);
    items.sort_unstable();
    items
}

fn revalued<'a>(removal: Removal<'a>, kept: &[usize], values: Values) -> Edit<'a> {
    let Removal { document, layout, plan } = removal;
    let mut edit = removal.keeping(kept);
    let number = |word: usize| document.number(word).unwrap_or(0);
    for (index, field) in layout.fields.iter().enumerate() {
        let is_free = match field.role {
            Role::Scalar => {
                matches!(values, Values::Small(_))
                    && Some(field.cells[0].word) != plan.count
                    && field.most > 1
            }
            Role::ColumnOfType(_) => false,
            _ => plan.owns(field),
        };
        if !is_free || plan.indices.contains(&index) {
            continue;
        }
        let (mut carried, mut fresh) = (0i64, Vec::new());
        for word in field.words() {
            carried = carried.saturating_add(number(word));
            if !edit.keeps(word) {
                continue;
            }
            fresh.push(match values {
                Values::Same => edit.numbers[word].unwrap_or(0),
                Values::Greatest => field.most,
                Values::Limit => (0..19)
                    .map(|digits| 10i64.pow(digits))
                    .find(|&limit| limit >= field.most)
                    .unwrap_or(field.most),
                Values::Summed => carried,
                Values::Redrawn(seed) => {
                    number(field.cells[draw((seed, word), field.cells.len())].word)
                }
                Values::Small(seed) => {
                    let least = field.least.clamp(-4, 1);
                    (least + draw((seed, word), 3 + seed % 11) as i64).min(field.most)
                }
            });
            carried = 0;
        }
        if field.words().map(number).is_sorted() {
            fresh.sort_unstable();
        }
        let staying: Vec<_> = field.words().filter(|&word| edit.keeps(word)).collect();
        staying.into_iter().zip(fresh).for_each(|(word, value)| edit.numbers[word] = Some(value));
    }
    edit
}
