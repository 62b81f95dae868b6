//! What every job gets beside its question.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridproof_core::Control;
use gridproof_formats::message::Message;
use gridproof_jobs::{Budget, Context};

use crate::failure::{Failure, spelled};

/// What a browser has to spare. The time is the program's, and WebAssembly takes a few times as long.
pub(crate) const BUDGET: Budget =
    Budget { max_seconds: None, longest_estimate: Duration::from_secs(60), max_memory: Some(768) };

pub(crate) type Job<Q, A> = fn(Q, &Call) -> Result<A, Failure>;

pub(crate) struct Call {
    pub(crate) file: Vec<u8>,
    pub(crate) context: Context,
    notices: Arc<Mutex<Vec<Message>>>,
}

impl Call {
    pub(crate) fn new(file: Vec<u8>, budget: Budget, control: Control) -> Self {
        let notices = Arc::new(Mutex::new(Vec::new()));
        Self { file, context: Context::new(budget, control, notices.clone()), notices }
    }

    pub(crate) fn notices(&self) -> Vec<String> {
        self.notices.lock().iter().flat_map(|notices| notices.iter()).map(spelled).collect()
    }
}
