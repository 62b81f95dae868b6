//! Sorts a picture's pixels as its rows arrive, keeping two bits of each.

use gridproof_core::domino::Region;

/// Red, green, blue and opacity.
type Colour = [u16; 4];

/// A file of greys may have so many, as a mask with a few labels does. Soft edges make more.
const MOST_GREYS: usize = 8;

#[derive(Default)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// The largest sample.
    pub white: u16,
    pub is_coloured: bool,
    pub threshold: Option<u8>,
    /// The first few colours that are not wholly transparent.
    colours: Vec<Colour>,
    has_ground: bool,
    /// The bits of the opaque pixels that are dark, and of those that aren't black.
    pub planes: [Vec<u8>; 2],
}

impl Pixels {
    /// Adds a row to both planes.
    pub fn push(&mut self, row: impl Iterator<Item = Colour>) {
        let (mut last, mut bits) = (None, [false; 2]);
        for (column, colour) in row.enumerate() {
            if last.replace(colour) != Some(colour) {
                let is_opaque = self.is_opaque(&colour);
                self.has_ground |= !is_opaque;
                let has_room = self.colours.len() <= MOST_GREYS;
                if has_room && colour[3] > 0 && !self.colours.contains(&colour) {
                    self.colours.push(colour);
                }
                bits = [is_opaque && self.is_dark(&colour), is_opaque && colour[..3] != [0; 3]];
            }
            for (plane, bit) in self.planes.iter_mut().zip(bits) {
                match plane.last_mut().filter(|_| column % 8 > 0) {
                    Some(byte) => *byte |= u8::from(bit) << (7 - column % 8),
                    None => plane.push(u8::from(bit) << 7),
                }
            }
        }
    }

    fn is_opaque(&self, colour: &Colour) -> bool {
        colour[3] > self.white / 2
    }

    fn is_dark(&self, colour: &Colour) -> bool {
        let ([red, green, blue, _], level) = (colour.map(u64::from), self.threshold.unwrap_or(128));
        255 * (299 * red + 587 * green + 114 * blue)
            < 1000 * u64::from(level) * u64::from(self.white)
    }

    /// Whether the shades leave it open which pixels are meant, as two light colours do too.
    pub fn has_many_shades(&self) -> bool {
        let is_pale = !self.has_ground && !self.colours.iter().any(|colour| self.is_dark(colour));
        let most = if self.is_coloured { 2 - usize::from(is_pale) } else { MOST_GREYS };
        self.threshold.is_none() && self.colours.len() > most
    }

    /// The pixels that make the shape, and whether they are the dark ones.
    pub fn shape(self) -> (Region, bool) {
        let opaque = || self.colours.iter().filter(|colour| self.is_opaque(colour));
        let is_light_on_clear = self.has_ground && !opaque().any(|colour| self.is_dark(colour));
        // A mask of 0 and 1, saved without scaling, looks all black.
        let is_mask =
            self.white >= 255 && opaque().flat_map(|colour| &colour[..3]).max() == Some(&1);
        let is_dark = self.threshold.is_some() || !is_light_on_clear && !is_mask;
        let [dark, lit] = self.planes;
        let bits = if is_dark { dark } else { lit };
        (Region::from_packed_rows(self.width, self.height, bits), is_dark)
    }
}
