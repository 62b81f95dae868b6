//! The queues that can build some setups.

use std::io::{self, Write};

use gridproof_core::tetris::Coverage;
use serde_json::{Value, json};

use crate::wording::{counted, percentage};

pub struct CoverAnswer {
    pub fumens: Vec<String>,
    pub coverage: Coverage,
}

impl CoverAnswer {
    pub fn json(&self) -> Value {
        let Coverage { queues, ref each, any, all, .. } = self.coverage;
        let setup = |(fumen, queues)| json!({"fumen": fumen, "queues": queues});
        let setups = Vec::from_iter(self.fumens.iter().zip(each).map(setup));
        json!({"queues": queues, "setups": setups, "any": any, "all": all})
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Coverage { queues, ref each, any, all, .. } = self.coverage;
        let of_all = counted(queues, "queue", "queues");
        let mut line = |count: u64, what: &str| {
            writeln!(out, "{}: {count} of {of_all} can build {what}", percentage(count, queues))
        };
        each.iter().zip(&self.fumens).try_for_each(|(&count, fumen)| line(count, fumen))?;
        if each.len() > 1 {
            line(any, "one or more.")?;
            line(all, "each.")?;
        }
        Ok(())
    }
}
