//! Holds the smallest input so far, and asks the oracle about candidates.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::size::{Size, size_of_input};
use crate::error::Result;
use crate::parallel;

/// Whether a candidate is valid, and still fails in the same way.
pub type Oracle<'a> = &'a (dyn Fn(&str) -> Result<bool> + Sync);

pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub struct Shrinker<'a> {
    pub best: String,
    pub size: Size,
    pub threads: usize,
    pub is_wanted: Oracle<'a>,
    pub on_smaller: &'a mut dyn FnMut(&str),
    /// The fingerprints of the candidates that were not wanted.
    pub rejected: HashSet<u64>,
}

impl Shrinker<'_> {
    /// Adopts the first candidate that is smaller and wanted, and returns its index.
    /// Which one that is doesn't depend on the number of threads.
    pub fn adopt_first(
        &mut self,
        texts: &mut dyn Iterator<Item = String>,
    ) -> Result<Option<usize>> {
        let (mut candidates, is_wanted) = (texts.enumerate().fuse(), self.is_wanted);
        loop {
            let mut batch: Vec<(usize, String)> = Vec::new();
            while batch.len() < self.threads.max(1)
                && let Some((index, text)) = candidates.next()
            {
                let is_new = !self.rejected.contains(&fingerprint(text.as_str()))
                    && batch.iter().all(|(_, other)| *other != text);
                if is_new && size_of_input(&text) < self.size {
                    batch.push((index, text));
                }
            }
            if batch.is_empty() {
                return Ok(None);
            }
            let answers = parallel::map(batch.len(), &|at| is_wanted(&batch[at].1));
            let mut adopted = None;
            for ((index, text), answer) in batch.into_iter().zip(&answers) {
                match answer {
                    Ok(true) if adopted.is_none() => {
                        (self.on_smaller)(&text);
                        (self.size, self.best, adopted) = (size_of_input(&text), text, Some(index));
                    }
                    Ok(false) => _ = self.rejected.insert(fingerprint(text.as_str())),
                    _ => {}
                }
            }
            answers.into_iter().try_for_each(|answer| answer.map(drop))?;
            if adopted.is_some() {
                return Ok(adopted);
            }
        }
    }
}
