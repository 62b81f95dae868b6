use std::collections::HashMap;

use crate::support::*;

const ORANGE: [u8; 3] = [0xE6, 0x9F, 0x00];
const YELLOW: [u8; 3] = [0xF0, 0xE4, 0x42];
const DARK_RED: [u8; 3] = [0xB8, 0x43, 0x00];

/// How many pixels have each colour.
fn png_colours(arguments: &str, input: &str) -> HashMap<[u8; 3], usize> {
    let folder = Folder::new();
    folder.gridproof(&format!("{arguments} --output picture.png"), input).answer();
    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(folder.path("picture.png")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let mut counts = HashMap::new();
    pixels.as_chunks().0.iter().for_each(|&colour| *counts.entry(colour).or_default() += 1);
    counts
}

#[test]
fn png_colours_dominoes_by_parity_and_shows_the_obstruction() {
    let tiled = png_colours("domino tile", "######\n......\n.####.\n");
    assert_eq!(tiled[&ORANGE] * 2, tiled[&YELLOW] * 3);
    assert!(!tiled.contains_key(&DARK_RED));
    assert!(png_colours("domino tile", "###\n").contains_key(&DARK_RED));
    assert!(png_colours("solve szachownica", "7 25 32 40").contains_key(&DARK_RED));
    assert!(!png_colours("solve szachownica", "7 17 25 40").contains_key(&DARK_RED));
    assert!(png_colours("spiral window 5", "").contains_key(&ORANGE));
    assert_eq!(png_colours("domino tile --board 0x0", "").len(), 1);
}

#[test]
fn svg_has_a_shape_for_each_domino_and_a_text_for_each_number() {
    let svg = gridproof("solve szachownica --format svg", "7 17 25 40").answer();
    assert_eq!((svg.matches("<path").count(), svg.matches("<text").count()), (1 + 23, 46));
    assert!(svg.contains("<title>Tiled with 23 dominoes.</title>") && !svg.contains(">17<"));
    let svg = gridproof("solve klasy --format svg", "5 POLNOC PRAWO 2 4 2 3").answer();
    let numbers: Vec<_> =
        svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect();
    assert_eq!(numbers, ["18", "25", "22", "17", "24", "23"]);
}

#[test]
fn impossible_pictures_are_refused() {
    gridproof("spiral window 4294967295 --format png", "").assert_refused("expected at most 20000");
    gridproof("solve szachownica --format png", "1000001 1 2 3").assert_refused("expected at most");
    gridproof("domino tile --board 131073x2 --format png", "")
        .assert_refused("at most 131072 along a side");
    gridproof("solve tetris --format svg", "1 1").assert_refused("no picture");
    gridproof("spiral at 1 1 1 --format svg", "").assert_refused("no picture");
}
