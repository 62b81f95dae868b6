//! The list of the jobs.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::call::Job;
use crate::{clear, proof, region, spiral, tetris, tiling};

/// Is shown each job: to run one, or to write their types.
pub(crate) trait Visitor {
    fn job<Q: DeserializeOwned + TS + 'static, A: Serialize + TS + 'static>(
        &mut self,
        name: &str,
        run: Job<Q, A>,
    );
}

pub(crate) fn each_job(visitor: &mut impl Visitor) {
    visitor.job("region.paint", region::paint);
    visitor.job("region.read", region::read);
    visitor.job("tiling.check", tiling::check);
    visitor.job("tiling.view", tiling::view);
    visitor.job("tiling.count", tiling::count);
    visitor.job("tiling.save", tiling::save);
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
    visitor.job("clear.list", clear::list);
    visitor.job("proof.pack", proof::pack_file);
    visitor.job("proof.text", proof::text);
    visitor.job("proof.check", proof::check);
}
