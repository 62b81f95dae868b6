//! Every path of release 0.1.0, through the crate that users depend on. What each offers is compared
//! with that release by `.ci/releasable`.

use std::panic::{RefUnwindSafe, UnwindSafe};

use gridproof::domino::{
    Count, Cover, CutBoard, CutBoardError, CutBoardTiling, Estimate, Packing, Prime, Region,
    RegionError, Tilings, Work,
};
use gridproof::spiral::{self, Heading, Spiral, SpiralError, Window};
use gridproof::tetris::{
    self, Deal, Decision, Figure, Goal, Limit, Limits, MiniPlayer, Move, Piece, Rules, RulesError,
    TopOut, Winner,
};
use gridproof::{Control, Stopped};

#[test]
fn dominoes() -> Result<(), RegionError> {
    let (region, control) = (Region::rectangle(8, 8)?, Control::new());
    let (packing, tilings): (Packing, Tilings) = (region.tile(), region.tilings()?);
    let (count, estimate): (Result<Count, Stopped>, Estimate) =
        (tilings.count(&control), tilings.estimate(Work::Count, &control));
    assert_eq!((packing.cover(0, 0), count.unwrap().to_string()), (Cover::Left, "12988816".into()));
    assert!(estimate.bytes > 0 && Prime::new(9).is_none());
    let board: Result<CutBoard, CutBoardError> = CutBoard::new(3, [2, 5, 7]);
    let tiling: CutBoardTiling = board.unwrap().tile().unwrap();
    assert_eq!(tiling.dominoes().next(), Some((1, 4)));
    Ok(())
}

#[test]
fn spirals() -> Result<(), SpiralError> {
    let window: Window =
        Spiral::new(5, Heading::North, spiral::Turn::Right)?.window(2..=4, 2..=2)?;
    assert!(window.rows().flatten().eq([17, 24, 23]));
    Ok(())
}

#[test]
fn games() -> Result<(), RulesError> {
    let rules = Rules::new(4, 3, Piece::list("mini")?)?
        .with_goal(Goal::Survive)
        .with_deal(Deal::Any)
        .with_top_out(TopOut::BeforeClear);
    let mut decision: Decision = rules.decide(&Limits::default(), &Control::new());
    let turns: Vec<tetris::Turn> = decision.best_play(20);
    assert_eq!(
        (decision.winner(), decision.limit(), turns.len()),
        (Some(Winner::Adversary), None::<Limit>, 9)
    );
    let flat: Move = MiniPlayer::new().play(Figure::I3);
    assert_eq!(flat.rotation, 0);
    Ok(())
}

const _: () = {
    const fn is_shareable<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    is_shareable::<Control>();
};
