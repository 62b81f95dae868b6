//! The last result of some long work, so that the next job about it needn't start again.

use crate::failure::Failure;

pub(crate) struct Memo<Q, R>(Option<(Q, R)>);

impl<Q: Clone + PartialEq, R> Memo<Q, R> {
    pub(crate) const EMPTY: Self = Self(None);

    pub(crate) fn get(
        &mut self,
        question: &Q,
        work: impl FnOnce() -> Result<R, Failure>,
    ) -> Result<&mut R, Failure> {
        // Another question's result is dropped before the work, which may need its memory.
        let kept = self.0.take().filter(|kept| kept.0 == *question);
        let entry = match kept {
            Some(entry) => entry,
            None => (question.clone(), work()?),
        };
        Ok(&mut self.0.insert(entry).1)
    }
}
