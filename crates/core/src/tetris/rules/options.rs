//! The choices in which one game's rules differ from another's.
//!
//! The engine never compares them with `==`. It matches them in full, so that a new variant must say which shortcuts are sound for it.

use crate::named_enum::named_enum;

named_enum! {
    /// What the player must do to win.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Goal {
        /// Never lose.
        #[default]
        Survive,
        /// Clear one row before losing.
        Line,
    }

    /// Which pieces the adversary may deal.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Deal {
        /// Any piece at any time.
        #[default]
        Any,
        /// Each piece once a round, in an order of its choice.
        Bag,
    }

    /// When the stack's height is tested.
    #[derive(Default)]
    pub enum TopOut {
        /// Before full rows vanish.
        #[default]
        BeforeClear,
        /// After full rows vanish.
        AfterClear,
    }

    /// How a piece may move on its way down.
    #[non_exhaustive]
    pub enum Moves {
        /// It is turned and placed above the well, and falls straight.
        Drop,
        /// It may also step left, right and down, in any order.
        Slide,
        /// It may also turn on the way, by the Super Rotation System's kicks. Only tetrominoes can.
        Srs,
    }
}

impl Goal {
    /// Whether the first full row wins the game.
    pub(crate) fn ends_at_a_clear(self) -> bool {
        match self {
            Self::Survive => false,
            Self::Line => true,
        }
    }
}

impl TopOut {
    /// Whether a piece may stick out of the well, if vanishing rows then bring it back in.
    #[inline]
    pub(crate) fn allows_overhang(self) -> bool {
        match self {
            Self::BeforeClear => false,
            Self::AfterClear => true,
        }
    }
}

impl Moves {
    /// Whether a piece only falls straight, so that a covered hole stays empty until a row vanishes.
    #[inline]
    pub(crate) fn is_straight(self) -> bool {
        match self {
            Self::Drop => true,
            Self::Slide | Self::Srs => false,
        }
    }

    /// Whether a piece turns on the way down. The kicks of I differ from left to right, so the mirror image of such a move may be no move.
    pub(crate) fn has_kicks(self) -> bool {
        match self {
            Self::Drop | Self::Slide => false,
            Self::Srs => true,
        }
    }
}
