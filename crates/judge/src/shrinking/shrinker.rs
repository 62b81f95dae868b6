//! Holds the smallest input so far, and asks the oracle about candidates.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use rayon::prelude::*;

use super::size::{Size, size_of_input};
use crate::error::Halt;

pub type Oracle<'a> = &'a (dyn Fn(&str) -> Result<bool, Halt> + Sync);

pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub struct Shrinker<'a> {
    pub best: String,
    pub size: Size,
    threads: usize,
    is_wanted: Oracle<'a>,
    on_smaller: &'a mut dyn FnMut(&str),
    rejected: HashSet<u64>,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        input: &str,
        threads: usize,
        is_wanted: Oracle<'a>,
        on_smaller: &'a mut dyn FnMut(&str),
    ) -> Self {
        let (best, threads) = (input.to_owned(), threads.max(1));
        Self {
            best,
            size: size_of_input(input),
            threads,
            is_wanted,
            on_smaller,
            rejected: HashSet::new(),
        }
    }

    /// Adopts the first candidate that is smaller and wanted, and returns its label.
    /// Which one that is doesn't depend on the number of threads.
    pub fn adopt_first<Label>(
        &mut self,
        candidates: impl IntoIterator<Item = (Label, String)>,
    ) -> Result<Option<Label>, Halt> {
        let mut candidates = candidates.into_iter().fuse();
        loop {
            let mut batch: Vec<(Label, String)> = Vec::new();
            while batch.len() < self.threads
                && let Some((label, text)) = candidates.next()
            {
                let is_new = !self.rejected.contains(&fingerprint(&text))
                    && batch.iter().all(|(_, other)| *other != text);
                if is_new && size_of_input(&text) < self.size {
                    batch.push((label, text));
                }
            }
            if batch.is_empty() {
                return Ok(None);
            }
            let texts: Vec<&str> = batch.iter().map(|(_, text)| text.as_str()).collect();
            let answers: Vec<_> = texts.into_par_iter().map(self.is_wanted).collect();
            let is_halted = answers.iter().any(Result::is_err);
            let mut adopted = None;
            for ((label, text), answer) in batch.into_iter().zip(answers) {
                match answer {
                    Ok(true) if adopted.is_none() => {
                        (self.on_smaller)(&text);
                        (self.size, self.best, adopted) = (size_of_input(&text), text, Some(label));
                    }
                    Ok(false) => _ = self.rejected.insert(fingerprint(&text)),
                    _ => {}
                }
            }
            if is_halted {
                return Err(Halt);
            } else if adopted.is_some() {
                return Ok(adopted);
            }
        }
    }
}
