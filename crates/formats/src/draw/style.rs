//! What the user may choose about a picture.

/// `None` leaves a choice to the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub palette: Palette,
    pub outlines: Option<Outlines>,
    /// A cell's side in pixels.
    pub scale: Option<u32>,
    /// By 45°, clockwise.
    pub turned: bool,
    pub transparent: bool,
    pub no_caption: bool,
    pub shown: Option<Shown>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Default,
    /// Colours that stay apart when printed in grey.
    Print,
    Grey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlines {
    Dark,
    Light,
    None,
}

/// The four kinds of domino, each named after the corner of an Aztec diamond that it fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    North,
    South,
    West,
    East,
}

/// What a heat map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// Every domino, as a bar between its cells. The others give one number for each cell.
    Each,
    Likeliest,
    Horizontal,
    Vertical,
    Kind(Kind),
}
