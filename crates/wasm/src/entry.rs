//! The module's one export.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::call::{BUDGET, Call, Job};
use crate::failure::Failure;
use crate::jobs::{Visitor, each_job};
use crate::{host, typescript};

/// Does a job, given the lengths of its inputs. The last output is `{"Ok": answer}` or `{"Err": failure}`.
#[allow(unsafe_code, reason = "the host finds it by name")]
#[unsafe(no_mangle)]
extern "C" fn run_job(name_len: usize, question_len: usize, file_len: usize) {
    let (name, question) = (host::input(0, name_len), host::input(1, question_len));
    if name == b"types" {
        return reply(Ok(typescript::declarations()));
    }
    let call = Call::new(host::input(2, file_len), BUDGET, host::control());
    each_job(&mut Order { name, question, call });
}

struct Order {
    name: Vec<u8>,
    question: Vec<u8>,
    call: Call,
}

impl Visitor for Order {
    fn job<Q: DeserializeOwned, A: Serialize>(&mut self, name: &str, run: Job<Q, A>) {
        if name.as_bytes() == self.name {
            let question = serde_json::from_slice(&self.question).map_err(Failure::new);
            reply(question.and_then(|question| run(question, &self.call)));
        }
    }
}

fn reply(result: Result<impl Serialize, Failure>) {
    host::output(&serde_json::to_vec(&result).expect("an answer is plain data"));
}
