//! The module's one export, and the list of its jobs.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::call::{BUDGET, Call};
use crate::failure::Failure;
use crate::{clear, domino, host, proof, region, spiral, tetris, typescript};

/// Is shown each job: to run one, or to write their types.
pub(crate) trait Visitor {
    fn job<Q: DeserializeOwned + TS + 'static, A: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        run: fn(Q, &Call) -> Result<A, Failure>,
    );
}

pub(crate) fn each_job(visitor: &mut impl Visitor) {
    visitor.job("region.paint", region::paint);
    visitor.job("region.read", region::read);
    visitor.job("domino.check", domino::check);
    visitor.job("domino.view", domino::view);
    visitor.job("domino.count", domino::count);
    visitor.job("domino.save", domino::save);
    visitor.job("spiral.cells", spiral::cells);
    visitor.job("spiral.at", spiral::at);
    visitor.job("spiral.find", spiral::find);
    visitor.job("spiral.window", spiral::window);
    visitor.job("tetris.check", tetris::check);
    visitor.job("tetris.play", tetris::play);
    visitor.job("tetris.decide", tetris::decide);
    visitor.job("tetris.proof", tetris::proof);
    visitor.job("clear.field", clear::field);
    visitor.job("clear.check", clear::check);
    visitor.job("clear.chance", clear::chance);
    visitor.job("clear.solutions", clear::solutions);
    visitor.job("proof.check", proof::check);
}

/// Does a job, given the lengths of its inputs. The last output is `{"Ok": answer}` or `{"Err": failure}`.
#[allow(unsafe_code, reason = "the host finds it by name")]
#[unsafe(no_mangle)]
extern "C" fn run_job(name_len: usize, question_len: usize, file_len: usize) {
    let (name, question) = (host::input(0, name_len), host::input(1, question_len));
    if name == b"types" {
        return reply(Ok(typescript::declarations()));
    }
    each_job(&mut Order {
        name,
        question,
        call: Call::new(host::input(2, file_len), BUDGET, host::control()),
    });
}

struct Order {
    name: Vec<u8>,
    question: Vec<u8>,
    call: Call,
}

impl Visitor for Order {
    fn job<Q: DeserializeOwned, A: Serialize>(
        &mut self,
        name: &str,
        run: fn(Q, &Call) -> Result<A, Failure>,
    ) {
        if name.as_bytes() == self.name {
            let question = serde_json::from_slice(&self.question).map_err(Failure::new);
            reply(question.and_then(|question| run(question, &self.call)));
        }
    }
}

fn reply(result: Result<impl Serialize, Failure>) {
    host::output(&serde_json::to_vec(&result).expect("an answer is plain data"));
}
