//! Cuts Noto Sans down to the characters that pictures use, since the whole font would be a fifth of the web page.

use std::path::Path;

use subsetter::GlyphRemapper;
use ttf_noto_sans::REGULAR;

include!("src/draw/characters.rs");

fn main() {
    let (face, mut glyphs) = (ttf_parser::Face::parse(REGULAR, 0).unwrap(), GlyphRemapper::new());
    for (character, number) in characters() {
        assert_eq!(glyphs.remap(face.glyph_index(character).unwrap().0), number);
    }
    let file = Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("font.ttf");
    std::fs::write(file, subsetter::subset(REGULAR, 0, &glyphs).unwrap()).unwrap();
    println!("cargo::rerun-if-changed=src/draw/characters.rs");
}
