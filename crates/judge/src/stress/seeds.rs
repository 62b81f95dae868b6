//! For a generator whose draws are out of reach: the smallest failing input of many seeds.

use crate::error::Result;
use crate::parallel::first_success;
use crate::shrinking::{Oracle, Size, size_of_input};
use crate::stress::draws::tape::{Draw, Generated};

/// Runs the generator on a seed, with these numbers in its arguments.
pub(super) type Print<'a> = &'a (dyn Fn(u64, &[Draw]) -> Result<Option<String>> + Sync);

pub(super) struct Seeds<'a> {
    /// The size of the smallest failing input so far.
    pub(super) to_beat: Size,
    pub(super) next_seed: u64,
    /// The numbers in the generator's arguments, as far as they have been lowered.
    pub(super) numbers: Vec<Draw>,
    pub(super) print: Print<'a>,
    pub(super) is_wanted: Oracle<'a>,
    pub(super) on_smaller: &'a mut dyn FnMut(&Generated),
}

impl Seeds<'_> {
    pub(super) fn search(&mut self, tries: usize) -> Result<()> {
        let (mut sizes, mut others) = (Vec::new(), Vec::new());
        for index in 0..self.numbers.len() {
            if self.is_size(index)? { &mut sizes } else { &mut others }.push(index);
        }
        // A bound on values that is lowered first would make failures too rare for the sizes to follow.
        for &index in &sizes {
            self.lower(index, tries / 8, false)?;
        }
        let mut left = tries;
        while let Some(spent) = self.find(&self.numbers.clone(), left, true)? {
            left -= spent;
        }
        for index in others {
            self.lower(index, tries / 8, true)?;
        }
        sizes.into_iter().try_for_each(|index| self.lower(index, tries / 4, true))
    }

    fn is_size(&self, index: usize) -> Result<bool> {
        let bytes = |numbers: &[Draw]| -> Result<usize> {
            (0..4).map(|seed| Ok((self.print)(seed, numbers)?.map_or(0, |input| input.len()))).sum()
        };
        let mut lowered = self.numbers.clone();
        lowered[index].value /= 8;
        Ok(2 * bytes(&lowered)? < bytes(&self.numbers)?)
    }

    /// Bisects for about the least number with which some seed fails.
    fn lower(&mut self, index: usize, tries: usize, only_smaller: bool) -> Result<()> {
        let mut low = 0;
        while self.numbers[index].value - low > self.numbers[index].value / 8 {
            let (mut lowered, high) = (self.numbers.clone(), self.numbers[index].value);
            lowered[index].value = ((low + 1).saturating_mul(high)).isqrt().clamp(low, high - 1);
            match self.find(&lowered, tries, only_smaller)? {
                Some(_) => self.numbers = lowered,
                None => low = lowered[index].value + 1,
            }
        }
        Ok(())
    }

    /// Tries fresh seeds until one fails, and tells how many that took.
    fn find(
        &mut self,
        numbers: &[Draw],
        tries: usize,
        only_smaller: bool,
    ) -> Result<Option<usize>> {
        let Self { print, is_wanted, next_seed, to_beat, .. } = *self;
        let is_smaller = |input: &str| size_of_input(input) < to_beat;
        let found = first_success(tries, &|number| -> Result<_> {
            let input = print(next_seed.wrapping_add(number as u64), numbers)?;
            let input = input.filter(|input| !only_smaller || is_smaller(input));
            input.map_or(Ok(None), |input| Ok(is_wanted(&input)?.then_some(input)))
        })?;
        let spent = found.as_ref().map(|(number, _)| number + 1);
        self.next_seed = next_seed.wrapping_add(spent.unwrap_or(tries) as u64);
        if let Some((_, input)) = found.filter(|(_, input)| is_smaller(input)) {
            self.to_beat = size_of_input(&input);
            (self.on_smaller)(&Generated { draws: numbers.to_vec(), input });
        }
        Ok(spent)
    }
}
