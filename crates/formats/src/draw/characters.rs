/// The font's characters, each with the number of its glyph. The build script reads this file too.
pub(crate) fn characters() -> impl Iterator<Item = (char, u16)> {
    (' '..='~').chain(['−']).zip(1..)
}
