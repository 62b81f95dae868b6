//! What every request runs with: a budget, a control, and someone to tell.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use gridproof_core::Control;
use gridproof_formats::input::InputError;
use gridproof_formats::message;
use gridproof_formats::message::{Message, Parameter};

use crate::error::{Error, Kind};
use crate::machine::random_seed;

/// What the user lets a job take.
#[derive(Clone, Copy)]
pub struct Budget {
    /// A deadline, counted from the making of the context.
    pub max_seconds: Option<Duration>,
    /// With no deadline, work whose estimate is longer than this is refused. Work that has begun is never stopped.
    pub longest_estimate: Duration,
    /// In MiB. With none, a job may have what the machine has free, and a search half of that.
    pub max_memory: Option<u32>,
}

impl Budget {
    pub const DEFAULT: Self =
        Self { max_seconds: None, longest_estimate: Duration::from_secs(3600), max_memory: None };
}

/// Hears what a job has to say before its answer.
pub trait Listener: Send + Sync {
    /// Something in the input was left out or assumed.
    fn notice(&self, message: Message);

    /// Long work is about to start.
    fn forecast(&self, _message: Message) {}
}

impl Listener for Mutex<Vec<Message>> {
    fn notice(&self, message: Message) {
        self.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }
}

#[derive(Clone)]
pub struct Context {
    pub control: Control,
    pub(crate) budget: Budget,
    pub(crate) listener: Arc<dyn Listener>,
    deadline: Option<Instant>,
}

impl Context {
    pub fn new(budget: Budget, control: Control, listener: Arc<dyn Listener>) -> Self {
        let deadline = budget.max_seconds.and_then(|time| Instant::now().checked_add(time));
        Self { control, budget, listener, deadline }
    }

    /// Fails once the job has been stopped.
    pub fn check(&self) -> Result<(), Error> {
        self.control.check().map_err(|_| self.stopped())
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    /// Why an engine ended early.
    pub(crate) fn stopped(&self) -> Error {
        if self.is_overdue() {
            Error::new(Kind::Time(None), "the time limit was reached")
        } else {
            Error::new(Kind::Stopped, "it was interrupted")
        }
    }

    /// The given seed, or else a random one.
    pub fn seed(given: Option<u64>) -> Result<u64, Error> {
        let lacking = || message!["no random seed is to be had; give ", Parameter::named("seed")];
        Ok(given.or_else(random_seed).ok_or_else(lacking)?)
    }

    /// Runs a reader on a parameter's value, and passes on its notices or its error under that name.
    pub fn read<T>(
        &self,
        parameter: &'static str,
        reader: impl FnOnce(&mut Vec<Message>) -> Result<T, InputError>,
    ) -> Result<T, Error> {
        let mut notices = Vec::new();
        let value = reader(&mut notices).map_err(|error| Error::of(parameter, error))?;
        notices.into_iter().for_each(|notice| self.listener.notice(notice.about(parameter)));
        Ok(value)
    }
}
