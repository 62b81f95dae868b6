//! The colours, after Okabe and Ito's set for the colour-blind. The four kinds of domino also differ in
//! lightness, and every picture brings its own paper, so it reads the same on a dark page.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Paper,
    Text,
    White,
    Grey,
    Orange,
    Yellow,
    Blue,
    Sky,
    Vermilion,
    PaleSky,
    PaleYellow,
}

/// Red, green and blue, in the order of [`Ink`].
pub(super) const PALETTE: [[u8; 3]; 11] = [
    [0xFA, 0xFA, 0xF7],
    [0x1A, 0x1A, 0x1A],
    [0xFF, 0xFF, 0xFF],
    [0xCC, 0xCC, 0xCC],
    [0xE6, 0x9F, 0x00],
    [0xF0, 0xE4, 0x42],
    [0x00, 0x72, 0xB2],
    [0x56, 0xB4, 0xE9],
    [0xB8, 0x43, 0x00],
    [0xC9, 0xE6, 0xF8],
    [0xFA, 0xF3, 0xB5],
];

impl Ink {
    pub(super) fn rgb(self) -> [u8; 3] {
        PALETTE[self as usize]
    }

    /// An ink that can be read on this one.
    pub(super) fn contrast(self) -> Self {
        if matches!(self, Self::Text | Self::Blue | Self::Vermilion) {
            Self::White
        } else {
            Self::Text
        }
    }
}
