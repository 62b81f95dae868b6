//! The choices in which one game's rules differ from another's.

/// What the player must do to win.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    serde::Deserialize,
    serde::Serialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// Never lose.
    #[default]
    Survive,
    /// Clear one row before losing.
    Line,
}

/// Which pieces the adversary may deal.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    serde::Deserialize,
    serde::Serialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Deal {
    /// Any piece at any time.
    #[default]
    Any,
    /// Each piece once a round, in an order of its choice.
    Bag,
}

/// When the stack's height is tested.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    serde::Deserialize,
    serde::Serialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TopOut {
    /// Before full rows vanish.
    #[default]
    BeforeClear,
    /// After full rows vanish.
    AfterClear,
}

/// How a piece may move on its way down.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    serde::Deserialize,
    serde::Serialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Moves {
    /// It is turned and placed above the well, and falls straight.
    Drop,
    /// It may also step left, right and down, in any order.
    Slide,
    /// It may also turn on the way, by the Super Rotation System's kicks. Only tetrominoes can.
    Srs,
}

/// The shortcuts that are sound for each kind of move.
impl Moves {
    /// Whether a covered hole stays empty until a row vanishes.
    pub(crate) fn leaves_holes(self) -> bool {
        self == Self::Drop
    }

    /// Whether the mirror image of a move is a move. The kicks of I differ from left to right.
    pub(crate) fn is_symmetric(self) -> bool {
        self != Self::Srs
    }
}
