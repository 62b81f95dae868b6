//! The last result of some long work, so that the next job about it needn't start again.

use crate::failure::Failure;

pub(crate) type Memo<Q, R> = std::cell::RefCell<Option<(Q, R)>>;

pub(crate) fn recall<'a, Q: Clone + PartialEq, R>(
    memo: &'a mut Option<(Q, R)>,
    question: &Q,
    work: impl FnOnce() -> Result<R, Failure>,
) -> Result<&'a mut R, Failure> {
    // Another question's result is dropped before the work, which may need its memory.
    let kept = memo.take().filter(|kept| kept.0 == *question);
    let result = kept.map_or_else(work, |kept| Ok(kept.1))?;
    Ok(&mut memo.insert((question.clone(), result)).1)
}
