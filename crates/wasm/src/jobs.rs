//! The module's one export, and the list of its jobs.

use serde::de::DeserializeOwned;
use serde_json::json;

use crate::reply::{Answer, Failure};
use crate::{clear, domino, host, proof, region, spiral, tetris};

/// Does a job, given the lengths of its inputs. The outputs are `answer` with its arrays, or `failure`.
#[allow(unsafe_code, reason = "the host finds it by name")]
#[unsafe(no_mangle)]
extern "C" fn run_job(name_len: usize, question_len: usize, file_len: usize) {
    let (name, question) = (host::input(0, name_len), host::input(1, question_len));
    match answer(&name, &question, &host::input(2, file_len)) {
        Ok(reply) => {
            reply.arrays.iter().for_each(|(name, bytes)| host::output(name, bytes));
            host::output("answer", reply.json.to_string().as_bytes());
        }
        Err(Failure { message, command }) => {
            let failure = json!({"message": message, "command": command});
            host::output("failure", failure.to_string().as_bytes());
        }
    }
}

fn answer(name: &[u8], question: &[u8], file: &[u8]) -> Answer {
    match name {
        b"region.paint" => region::paint(read(question)?),
        b"region.read" => region::read(read(question)?, file),
        b"domino.check" => domino::check(read(question)?),
        b"domino.view" => domino::view(read(question)?),
        b"domino.count" => domino::count(read(question)?),
        b"domino.save" => domino::save(read(question)?),
        b"spiral.cells" => spiral::cells(read(question)?),
        b"spiral.at" => spiral::at(read(question)?),
        b"spiral.find" => spiral::find(read(question)?),
        b"spiral.window" => spiral::window(read(question)?),
        b"tetris.check" => tetris::check(read(question)?),
        b"tetris.play" => tetris::play(read(question)?),
        b"tetris.decide" => tetris::decide(read(question)?),
        b"tetris.proof" => tetris::proof(read(question)?),
        b"clear.field" => clear::field(read(question)?, file),
        b"clear.check" => clear::check(read(question)?),
        b"clear.chance" => clear::chance(read(question)?),
        b"clear.solutions" => clear::solutions(read(question)?),
        b"proof.check" => proof::check(read(question)?, file),
        _ => Err(Failure::new("there is no such job")),
    }
}

fn read<T: DeserializeOwned>(question: &[u8]) -> Result<T, Failure> {
    Ok(serde_json::from_slice(question)?)
}
