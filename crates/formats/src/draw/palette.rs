//! The colours. The default ones are after Okabe and Ito's set for the colour-blind.

use gridproof_core::domino::Way;

use super::style::{Kind, Palette};

pub(super) type Rgb = [u8; 3];

/// A colour by its use. A palette says what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink(pub(super) u8);

impl Ink {
    pub(super) const PAPER: Self = Self(0);
    /// The paper's colour, but never clear.
    pub(super) const JOINT: Self = Self(1);
    pub(super) const TEXT: Self = Self(2);
    pub(super) const WHITE: Self = Self(3);
    pub(super) const BARE: Self = Self(4);
    pub(super) const FAINT: Self = Self(5);
    pub(super) const BYSTANDER: Self = Self(6);
    pub(super) const OBSTRUCTION: Self = Self(7);
    pub(super) const NEIGHBOUR: Self = Self(8);
    pub(super) const START: Self = Self(9);
    pub(super) const RINGS: [Self; 2] = [Self(10), Self(11)];
    const KINDS: u8 = 12;
    const PALE_KINDS: u8 = 16;
    const DEEP_KINDS: u8 = 20;
    pub(super) const SHADED: Self = Self(Self::DEEP_KINDS + Kind::East as u8);
    pub(super) const STACK: Self = Self(24);
    const PIECES: u8 = 25;
    const FACES: u8 = 32;
    const RAMPS: u8 = 35;
    pub(super) const COUNT: u8 = Self::RAMPS + 2 * Ramp::SHADES;

    pub(super) fn of(kind: Kind) -> Self {
        Self(Self::KINDS + kind as u8)
    }

    /// A lozenge's, as a face of a cube that is lit from above.
    pub(super) fn of_face(way: Way) -> Self {
        Self(Self::FACES + way as u8 - Way::Left as u8)
    }

    pub(super) fn of_eight(kind: Kind, is_pale: bool) -> Self {
        Self(if is_pale { Self::PALE_KINDS } else { Self::DEEP_KINDS } + kind as u8)
    }

    /// A tetromino's, by its letter, in the hue that players know it by.
    pub(super) fn of_piece(letter: char) -> Option<Self> {
        Some(Self(Self::PIECES + "IOTSZJL".find(letter)? as u8))
    }

    /// One of a series in which neighbours differ. It starts with the tetrominoes' hues, and repeats after a while.
    pub(super) fn of_many(index: usize) -> Self {
        const SERIES: [u8; 14] = [25, 26, 27, 28, 31, 30, 29, 16, 21, 18, 24, 22, 20, 3];
        Self(SERIES[index % SERIES.len()])
    }

    pub(super) fn is_shade(self) -> bool {
        self.0 >= Self::RAMPS
    }

    /// The nearest of every tenth shade of its ramp.
    pub(super) fn coarse(self) -> Self {
        let Some(shade) = self.0.checked_sub(Self::RAMPS) else { return self };
        Self(self.0 - shade % Ramp::SHADES + (shade % Ramp::SHADES + 5) / 10 * 10)
    }

    pub(super) fn rgb(self, palette: Palette) -> Rgb {
        let Some(shade) = self.0.checked_sub(Self::RAMPS) else {
            let [_, rgb @ ..] = FIXED[usize::from(self.0)][palette as usize].to_be_bytes();
            return rgb;
        };
        let share = f64::from(shade % Ramp::SHADES) / f64::from(Ramp::SHADES - 1);
        let grey = |from: f64, to: f64| [(from + share * (to - from)).round() as u8; 3];
        match (shade / Ramp::SHADES == Ramp::Chance as u8, palette) {
            (true, Palette::Default) => colorous::VIRIDIS.eval_continuous(share).into_array(),
            (true, Palette::Print) => colorous::CIVIDIS.eval_continuous(share).into_array(),
            (true, Palette::Grey) => grey(224.0, 16.0),
            // Heights keep clear of the darkest shades, on which contours would be lost.
            (false, Palette::Default) => {
                colorous::RED_YELLOW_BLUE.eval_continuous(0.95 - 0.88 * share).into_array()
            }
            (false, Palette::Print) => {
                colorous::VIRIDIS.eval_continuous(0.3 + 0.7 * share).into_array()
            }
            (false, Palette::Grey) => grey(96.0, 240.0),
        }
    }

    /// An ink that can be read on this one.
    pub(super) fn contrast(self, palette: Palette) -> Self {
        if lightness(self.rgb(palette)) < 128.0 { Self::WHITE } else { Self::TEXT }
    }
}

/// The inks before the ramps, in the palettes default, print and grey.
const FIXED: [[u32; 3]; Ink::RAMPS as usize] = [
    [0xFAFAF7, 0xFFFFFF, 0xFFFFFF], // paper
    [0xFAFAF7, 0xFFFFFF, 0xFFFFFF], // joint
    [0x1A1A1A, 0x1A1A1A, 0x1A1A1A], // text
    [0xFFFFFF, 0xFFFFFF, 0xFFFFFF], // white
    [0x1A1A1A, 0x000000, 0x000000], // bare
    [0xE2E2E0, 0xE2E2E2, 0xF8F8F8], // faint
    [0xCCCCCC, 0xE2E2E2, 0xEEEEEE], // bystander
    [0xB84300, 0x8C2400, 0x303030], // obstruction
    [0x56B4E9, 0x56B4E9, 0xA0A0A0], // neighbour
    [0xE69F00, 0xE69F00, 0xA0A0A0], // start
    [0xC9E6F8, 0xA9D3F0, 0xD4D4D4], // even rings
    [0xFAF3B5, 0xFDF8CF, 0xF4F4F4], // odd rings
    [0xE69F00, 0xFDEB6B, 0xE8E8E8], // north
    [0xF0E442, 0x6CCB8E, 0xB0B0B0], // south
    [0x0072B2, 0x46247A, 0x404040], // west
    [0x56B4E9, 0x2F86B5, 0x787878], // east
    [0xFFE3B0, 0xFFF8C8, 0xF4F4F4], // pale north
    [0xFCF8C0, 0xD2F5DC, 0xE8E8E8], // pale south
    [0xC4DAF6, 0xDCCEF4, 0xD0D0D0], // pale west
    [0xD8F1FF, 0xC8E6FA, 0xDCDCDC], // pale east
    [0xB84300, 0xA07800, 0x787878], // deep north
    [0x857400, 0x107A40, 0x606060], // deep south
    [0x002E66, 0x3A1470, 0x303030], // deep west
    [0x0072B2, 0x08558C, 0x484848], // deep east
    [0x8C8C8C, 0x8C8C8C, 0x8C8C8C], // stack
    [0x56C8E9, 0x56C8E9, 0xC8C8C8], // I
    [0xF0E442, 0xF0E442, 0xE0E0E0], // O
    [0xB05CC0, 0x8A3C9C, 0x585858], // T
    [0x2CB673, 0x6CCB8E, 0xA8A8A8], // S
    [0xD5362E, 0xB02018, 0x404040], // Z
    [0x1F5FBF, 0x123C82, 0x282828], // J
    [0xE69F00, 0xE69F00, 0xB8B8B8], // L
    [0xE69F00, 0x6CA6CD, 0xA0A0A0], // left lozenge
    [0xF7EE9C, 0xFDF3B0, 0xE8E8E8], // right lozenge
    [0x0072B2, 0x46247A, 0x505050], // lozenge below
];

/// Shades from low to high.
#[derive(Clone, Copy)]
pub(super) enum Ramp {
    Chance,
    Height,
}

impl Ramp {
    pub(super) const SHADES: u8 = 101;

    /// The shade at a share of the way up.
    pub(super) fn ink(self, share: f64) -> Ink {
        let shade = (share * f64::from(Self::SHADES - 1) + 0.5) as u8;
        Ink(Ink::RAMPS + self as u8 * Self::SHADES + shade.min(Self::SHADES - 1))
    }
}

/// Every ink's colour, in order.
pub(super) fn colour_table(palette: Palette) -> Vec<u8> {
    (0..Ink::COUNT).flat_map(|ink| Ink(ink).rgb(palette)).collect()
}

/// The grey that a colour prints as.
fn lightness([red, green, blue]: Rgb) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pale_and_deep_stay_apart_in_greyscale() {
        for palette in [Palette::Default, Palette::Print, Palette::Grey] {
            for kind in [Kind::West, Kind::East, Kind::South, Kind::North] {
                let grey = |is_pale| lightness(Ink::of_eight(kind, is_pale).rgb(palette));
                assert!(grey(false) < 128.0 && grey(true) > 200.0, "{palette:?} {kind:?}");
            }
        }
    }

    #[test]
    fn print_and_grey_survive_greyscale() {
        for palette in [Palette::Print, Palette::Grey] {
            let grey = |ink: Ink| lightness(ink.rgb(palette));
            let kinds = [Kind::West, Kind::East, Kind::South, Kind::North].map(Ink::of);
            assert!(grey(Ink::BARE) + 45.0 < grey(kinds[0]));
            assert!(kinds.windows(2).all(|pair| grey(pair[0]) + 45.0 < grey(pair[1])));
            for ramp in [Ramp::Chance, Ramp::Height] {
                let greys = Vec::from_iter((0..=10).map(|at| grey(ramp.ink(f64::from(at) / 10.0))));
                let sign = (greys[10] - greys[0]).signum();
                assert!(greys.windows(2).all(|pair| sign * (pair[1] - pair[0]) > 4.0), "{greys:?}");
            }
        }
    }
}
