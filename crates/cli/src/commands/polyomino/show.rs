//! Writes tilings, one or a stream of them.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use gridproof_core::polyomino::Answer;
use gridproof_formats::answers::polyomino::write_answer;
use gridproof_jobs::polyomino::{Question, Tile, Visit};
use gridproof_jobs::{Context, Error, Kind};

use crate::io::output::Output;
use crate::io::progress::with_time;
use crate::process::failure::Failure;

/// After so long a wait for the next tiling, those before it are sent on.
const PAUSE: Duration = Duration::from_millis(20);

pub(super) fn find(question: &Question, context: &Context) -> Result<Answer, Error> {
    with_time("Tiling", || Tile(question).run(context))
}

pub(super) fn show(
    question: &Question,
    answer: &Answer,
    sample: Option<(u64, u64)>,
    output: Output,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let is_shown = write_answer(
        question.puzzle(),
        answer,
        sample,
        output.format,
        output.style,
        output.terminal,
        out,
    )?;
    Ok(output.explain_unless(is_shown, out)?)
}

/// Shows the tilings that `produce` finds on another thread, and returns how many they were. Samples have a `seed`. `wait` shows progress.
pub(super) fn stream(
    question: &Question,
    seed: Option<u64>,
    (output, out): (Output, &mut dyn Write),
    context: &Context,
    wait: impl Fn(&mut dyn FnMut()),
    produce: impl FnOnce(Visit) -> Result<(), Error> + Send,
) -> Result<u64, Failure> {
    let region = question.puzzle().region();
    let (sender, receiver) = sync_channel((1 << 16) / (region.width() * region.height() + 64));
    std::thread::scope(|scope| {
        let send = move || {
            produce(&mut |tiling| {
                sender.send(tiling).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            })
        };
        let producer = std::thread::Builder::new().spawn_scoped(scope, send);
        let producer = producer.map_err(|error| {
            Error::new(Kind::Memory, format_args!("can't start a thread: {error}"))
        })?;
        let (mut shown, mut written) = (0, Ok(()));
        let mut show_all = || loop {
            let mut next = receiver.recv_timeout(PAUSE).ok();
            if next.is_none() {
                out.flush()?;
                // On a terminal, the progress must be gone before each tiling is drawn.
                let mut receive = || next = receiver.recv().ok();
                if output.terminal.is_some() { wait(&mut receive) } else { receive() }
            }
            let Some(tiling) = next else { return Ok(()) };
            show(question, &Answer::Tiling(tiling), seed.map(|seed| (seed, shown)), output, out)?;
            shown += 1;
        };
        if output.terminal.is_some() {
            written = show_all()
        } else {
            wait(&mut || written = show_all())
        }
        drop(receiver);
        written.inspect_err(|_: &Failure| context.control.stop())?;
        producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(shown)
    })
}
