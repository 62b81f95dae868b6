use std::collections::{HashMap, HashSet};

use crate::support::*;

const ORANGE: [u8; 3] = [0xE6, 0x9F, 0x00];
const YELLOW: [u8; 3] = [0xF0, 0xE4, 0x42];
const BLUE: [u8; 3] = [0x00, 0x72, 0xB2];
const SKY: [u8; 3] = [0x56, 0xB4, 0xE9];
const BLACK: [u8; 3] = [0x1A; 3];
const DARK_RED: [u8; 3] = [0xB8, 0x43, 0x00];

struct Png {
    width: usize,
    height: usize,
    /// `None` where it is clear.
    pixels: Vec<Option<[u8; 3]>>,
}

impl Png {
    fn of(arguments: &str, input: &str) -> Self {
        let folder = Folder::new();
        folder.gridproof(&format!("{arguments} --output picture.png"), input).answer();
        let file = std::fs::read(folder.path("picture.png")).unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&[red, green, blue, alpha]| (alpha > 0).then_some([red, green, blue]));
        Self { width: info.width as usize, height: info.height as usize, pixels: pixels.collect() }
    }

    /// The first and last pixels that are not clear, by rows and then by columns.
    fn tips(&self) -> [[u8; 3]; 4] {
        let by_columns = Vec::from_iter(
            (0..self.pixels.len())
                .filter_map(|at| self.pixels[at % self.height * self.width + at / self.height]),
        );
        let by_rows = Vec::from_iter(self.pixels.iter().flatten().copied());
        [by_rows[0], by_rows[by_rows.len() - 1], by_columns[0], by_columns[by_columns.len() - 1]]
    }
}

/// How many pixels have each colour.
fn png_colours(arguments: &str, input: &str) -> HashMap<[u8; 3], usize> {
    let mut counts = HashMap::new();
    Png::of(arguments, input)
        .pixels
        .into_iter()
        .flatten()
        .for_each(|colour| *counts.entry(colour).or_default() += 1);
    counts
}

fn saved(arguments: &str) -> String {
    gridproof(&format!("domino {arguments} --format json"), "").answer()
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

#[test]
fn options_that_cannot_apply_are_refused() {
    for (arguments, message) in [
        ("domino tile --aztec 2 --rotate", "--rotate, which is for pictures"),
        ("domino sample --aztec 2 --no-caption --format json", "the format is json"),
        ("domino tile --aztec 2 --eight-colours", "--eight-colours, which is for pictures"),
        ("domino heights --eight-colours --format svg", "unexpected argument"),
        ("spiral window 2 --palette grey", "--palette"),
        ("spiral window 2 --rotate --format svg", "unexpected argument"),
        ("domino tile --aztec 2 --format npy", "invalid value"),
        ("domino tile --aztec 2 --scale 0 --format svg", "1..=1000"),
        ("domino tile --aztec 2 --scale 2 --outlines on --format png", "at least 4"),
        ("domino tile --aztec 200 --scale 1000 --format png", "smaller --scale"),
        ("domino tile --aztec 200 --scale 100 --format pdf", "along a side"),
        ("domino tile --board 100000x2 --rotate --format png", "pixels, expected at most"),
        ("domino sample --aztec 301 --format tikz", "try PDF"),
        ("spiral window 140 --format tikz", "TeX's memory"),
    ] {
        gridproof(arguments, "").assert_refused(message);
    }
}

#[test]
fn a_diamonds_colours_stay_in_their_corners() {
    let plain = "--transparent --outlines off --scale 1";
    for region in ["15", "16", "17 --cut 17,17 --cut 17,18", "18 --cut 1,18 --cut 1,19"] {
        let arguments = format!("sample --seed 1 --aztec {region}");
        let picture = Png::of(&format!("domino {arguments} {plain}"), "");
        assert_eq!(picture.tips(), [ORANGE, YELLOW, BLUE, SKY], "{region}");
        assert!(
            Png::of(&format!("domino draw {plain}"), &saved(&arguments)).pixels == picture.pixels
        );
    }
}

#[test]
fn eight_colours_make_the_gas_pale_wherever_the_period_starts() {
    for (horizontal, vertical, palette) in [
        ("4,1;", "1;4", "default"),
        ("1,4;", "4;1", "print"),
        ("4,1;", "4;1", "grey"),
        ("1,4;", "1;4", "default"),
    ] {
        let weights = format!("--horizontal {horizontal} --vertical {vertical}");
        let tiling = saved(&format!("sample --aztec 40 --seed 1 {weights}"));
        let draw = format!("domino draw --transparent --scale 1 --palette {palette}");
        let (four, eight) =
            (Png::of(&draw, &tiling), Png::of(&format!("{draw} --eight-colours"), &tiling));
        let pairs: HashSet<_> =
            four.pixels.iter().flatten().zip(eight.pixels.iter().flatten()).collect();
        let colours: HashSet<_> = eight.pixels.iter().flatten().collect();
        assert_eq!((pairs.len(), colours.len()), (8, 8), "each kind is split in two");

        let pale_in_block = |top: usize, left: usize| {
            let pixel =
                |at: usize| eight.pixels[(16 + top + at / 8) * eight.width + 16 + left + at % 8];
            (0..64).filter(|&at| pixel(at).unwrap()[1] > 200).count()
        };
        assert!(pale_in_block(36, 36) > 52, "the gas, with {weights}");
        assert_eq!([pale_in_block(3, 36), pale_in_block(36, 3)], [32; 2], "frozen, with {weights}");
    }
}

#[test]
fn each_option_changes_what_it_names() {
    let tiling = saved("sample --aztec 10 --seed 1");
    let draw = |options: &str| Png::of(&format!("domino draw {options}"), &tiling);
    let colours = |options: &str| png_colours(&format!("domino draw {options}"), &tiling);
    assert_eq!(draw("--scale 7").width - draw("--scale 6").width, 20);
    assert!(draw("").pixels[0].is_some() && draw("--transparent").pixels[0].is_none());
    assert!(colours("--palette grey").keys().all(|colour| colour == &[colour[0]; 3]));
    assert!(!colours("--palette print").contains_key(&ORANGE));
    assert!(colours("--outlines on").contains_key(&BLACK) && !colours("").contains_key(&BLACK));

    // Turned, the diamond fills a square, and every cell gets as many pixels.
    let bare = "--transparent --outlines off";
    let (upright, turned) =
        (colours(&format!("{bare} --scale 1")), colours(&format!("{bare} --scale 7 --rotate")));
    assert!(
        upright.len() == 4 && upright.iter().all(|(colour, cells)| turned[colour] == 50 * cells)
    );
    assert_eq!(draw("--scale 7 --rotate").width, 32 + 22 * 5);

    for (command, input) in [("tile", "###\n"), ("heights", &tiling)] {
        let svg = |options| {
            gridproof(&format!("domino {command} --format svg {options}"), input).answer()
        };
        let has_words =
            |svg: String| svg.lines().any(|line| line.starts_with("<text") && line.contains(" a "));
        assert!(has_words(svg("")) && !has_words(svg("--no-caption")));
    }
}

#[test]
fn heights_have_contours_and_a_colour_bar() {
    let tiling = saved("sample --aztec 40 --seed 1");
    let svg = gridproof("domino heights --format svg", &tiling).answer();
    assert!(svg.contains("each multiple of 5.") && svg.contains(r#"fill="none""#));
    assert!(svg.contains(">0</text>") && svg.contains(">&#8722;80</text>"));
    assert!(png_colours("domino heights", &tiling).len() > 100);
}

#[test]
fn every_picture_has_every_format() {
    let folder = Folder::new()
        .with("small", saved("tile --aztec 3"))
        .with("empty", saved("tile --board 0x0"));
    for picture in [
        "domino tile --board 3x3 --rotate",
        "domino heights small",
        "domino heights empty --rotate",
        "domino draw empty",
        "domino heights --mean --aztec 3",
        "lozenge tile --hexagon 2,3,1 --cut 2,2 --rotate",
        "lozenge sample --hexagon 9,8,7 --seed 1 --outlines off",
        "lozenge probabilities --hexagon 2,2,2",
        "lozenge heights --mean --hexagon 0,0,0",
        "spiral window 3",
    ] {
        for (name, start, end) in [
            ("a.pdf", &b"%PDF-1.4"[..], &b"%%EOF"[..]),
            ("a.tex", b"% ", b"\\end{tikzpicture}%\n\\gridproofend\n"),
            ("a.svg", b"<svg", b"</svg>\n"),
            ("a.png", b"\x89PNG", b"IEND\xAE\x42\x60\x82"),
        ] {
            folder.gridproof(&format!("{picture} -o {name}"), "").answer();
            let file = std::fs::read(folder.path(name)).unwrap();
            assert!(file.starts_with(start) && file.ends_with(end), "{picture} {name}");
        }
    }
}

#[test]
fn a_pdf_embeds_its_font_and_keeps_its_text() {
    if !have(&["pdffonts", "pdftotext"]) {
        return;
    }
    let folder = Folder::new();
    folder.gridproof("domino heights --mean --board 2x2 -o a.pdf", "").answer();
    let read = |tool: &str, more: &[&str]| {
        run(std::process::Command::new(tool).arg(folder.path("a.pdf")).args(more), "").answer()
    };
    let (fonts, text) = (read("pdffonts", &[]), read("pdftotext", &["-"]));
    assert!(
        fonts.lines().count() == 3 && fonts.contains("TrueType") && fonts.contains("yes yes yes"),
        "{fonts}"
    );
    assert!(text.contains("Mean heights, with a contour") && text.contains("−1"), "{text}");
}

#[test]
fn letters_in_a_png_have_soft_edges() {
    let colours = |caption: &str| {
        png_colours(&format!("domino tile --board 61x1 --scale 9 {caption}"), "").len()
    };
    assert!(colours("") > 50 && colours("--no-caption") < 10);
}

/// Paints the rectangles that the runs of cells were merged into, and compares each cell with the PNG.
#[test]
fn merged_rectangles_show_the_same_cells() {
    for region in ["--aztec 12 --cut 9,9 --cut 9,10", "--board 14x9"] {
        let tiling = saved(&format!("sample --seed 2 {region}"));
        let arguments = "domino draw --transparent --scale 1";
        let png = Png::of(arguments, &tiling);
        let mut pixels = vec![None; png.pixels.len()];
        for line in gridproof(&format!("{arguments} --format svg"), &tiling).answer().lines() {
            let ["<path d=", path, _, colour, _] = line.split('"').collect::<Vec<_>>()[..] else {
                continue;
            };
            let [_, colour @ ..] = u32::from_str_radix(&colour[1..], 16).unwrap().to_be_bytes();
            let numbers = Vec::from_iter(
                path.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>),
            );
            for &[x, y, width, height, _] in numbers.as_chunks().0 {
                (y..y + height).for_each(|y| {
                    pixels[(16 + y) * png.width + 16 + x..][..width].fill(Some(colour))
                });
            }
        }
        assert!(pixels == png.pixels, "{region}");
    }
}

#[test]
fn a_caption_stays_text_in_tex() {
    let folder = Folder::new().with("pieces", "a_&\\b{^~$<:\n###\n.#.\n").with(
        "paper.tex",
        r"\documentclass{article}\usepackage{tikz}\begin{document}\input{a}\par\input{b}\end{document}",
    );
    let clears = "tetris clear v115@9gE8DeG8CeH8BeG8CeA8JeAgH --queue *p4 --solutions -o a.tex";
    folder.gridproof(clears, "").answer();
    folder.gridproof("polyomino tile --board 6x6 --pieces-file pieces -o b.tex", "").answer();
    assert!(folder.read("a.tex").contains(r"61.19\%"));
    assert!(folder.read("b.tex").contains(r"a\_\&\textbackslash{}b\{"), "{}", folder.read("b.tex"));
    if have(&["pdflatex"]) {
        let mut latex = std::process::Command::new("pdflatex");
        let made = run(latex.args(["-halt-on-error", "paper"]).current_dir(folder.path("")), "");
        assert_eq!(made.code, Some(0), "{made:?}");
    }
}
