//! For a generator whose draws are out of reach: the smallest failing input of many seeds.

use crate::error::Halt;
use crate::parallel::first_success;
use crate::shrinking::size_of_input;
use crate::stress::draws::shrinker::IsWanted;
use crate::stress::draws::tape::{Draw, Generated};

/// Runs the generator on a seed, with these numbers in its arguments.
pub(super) type Print<'a> = &'a (dyn Fn(u64, &[Draw]) -> Result<Option<String>, Halt> + Sync);

pub(super) struct Seeds<'a> {
    pub(super) best: Generated,
    pub(super) next_seed: u64,
    pub(super) print: Print<'a>,
    pub(super) is_wanted: IsWanted<'a>,
    pub(super) on_smaller: &'a mut dyn FnMut(&Generated),
}

impl Seeds<'_> {
    pub(super) fn search(&mut self, mut numbers: Vec<Draw>, tries: usize) -> Result<(), Halt> {
        let (mut sizes, mut others) = (Vec::new(), Vec::new());
        for index in 0..numbers.len() {
            if self.is_size(&numbers, index)? { &mut sizes } else { &mut others }.push(index);
        }
        // A bound on values that is lowered first would make failures too rare for the sizes to follow.
        for &index in &sizes {
            self.lower(&mut numbers, index, tries / 8, false)?;
        }
        let mut left = tries;
        while let Some(spent) = self.find(&numbers, left, true)? {
            left -= spent;
        }
        for index in others {
            self.lower(&mut numbers, index, tries / 8, true)?;
        }
        sizes.into_iter().try_for_each(|index| self.lower(&mut numbers, index, tries / 4, true))
    }

    fn is_size(&self, numbers: &[Draw], index: usize) -> Result<bool, Halt> {
        let bytes = |numbers: &[Draw]| -> Result<usize, Halt> {
            (0..4).map(|seed| Ok((self.print)(seed, numbers)?.map_or(0, |input| input.len()))).sum()
        };
        let mut lowered = numbers.to_vec();
        lowered[index].value /= 8;
        Ok(2 * bytes(&lowered)? < bytes(numbers)?)
    }

    /// Bisects for about the least number with which some seed fails.
    fn lower(
        &mut self,
        numbers: &mut Vec<Draw>,
        index: usize,
        tries: usize,
        must_be_smaller: bool,
    ) -> Result<(), Halt> {
        let mut low = 0;
        while numbers[index].value - low > numbers[index].value / 8 {
            let (mut lowered, high) = (numbers.clone(), numbers[index].value);
            lowered[index].value = ((low + 1).saturating_mul(high)).isqrt().clamp(low, high - 1);
            match self.find(&lowered, tries, must_be_smaller)? {
                Some(_) => *numbers = lowered,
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
        must_be_smaller: bool,
    ) -> Result<Option<usize>, Halt> {
        let Self { print, is_wanted, next_seed, .. } = *self;
        let to_beat = self.best.input.clone();
        let is_smaller = |input: &str| size_of_input(input) < size_of_input(&to_beat);
        let found = first_success(tries, &|number| match print(
            next_seed.wrapping_add(number as u64),
            numbers,
        )? {
            Some(input) if (!must_be_smaller || is_smaller(&input)) && is_wanted(&input)? => {
                Ok(Some(input))
            }
            _ => Ok(None),
        })?;
        let spent = found.as_ref().map(|(number, _)| number + 1);
        self.next_seed = next_seed.wrapping_add(spent.unwrap_or(tries) as u64);
        if let Some((_, input)) = found.filter(|(_, input)| is_smaller(input)) {
            self.best = Generated { draws: numbers.to_vec(), input };
            (self.on_smaller)(&self.best);
        }
        Ok(spent)
    }
}
