//! Regions as pictures and arrays.

use crate::region_files::{SHAPE, read};
use crate::support::*;

#[test]
fn raw_bitmaps() {
    for file in [
        &b"P4\n4 3\n\xD0\x70\x90"[..],
        b"P4 #c\n4 3 \xDF\x7F\x9F\n",
        b"P4\r\n4 3\r\n\xD0\x70\x90",
        b"P4 #c\r4 3\r\xD0\x70\x90",
        b"P4 4#comment\n3#more\n\xD0\x70\x90",
        b"P1\n# a comment\n4 3\n1 1 0 1\n0111 1001\n",
        &utf16("P1 4 3 1101 #c\n0111 1001"),
        b"P5 4 3 65535 \0\0\0\0\xFF\0\0\0\xFF\0\0\0\0\0\0\0\0\0\xFF\0\xFF\0\0\0",
        b"P1 4 3 1101 0111 1001\nmade by hand",
        b"P5 4 3 255 \0\0\xFF\0\xC0\0\0\0\0\x80\x80\x7F",
        b"P2 4 3 1000 1 1 0 1 0 1 1 1 1 0 0 1",
        b"P2 4 3 1 0 0 1 0 1 0 0 0 0 1 1 0",
    ] {
        assert_eq!(read("", file).0, SHAPE);
    }
    assert_eq!(read("", b"P4\n8 2\n\n ").0, "....#.#./..#.....");
    for (file, message) in [
        (&b"P4\n4 3\n\xD0\x70"[..], "cut off: found 2 bytes of cells, expected 3"),
        (b"P4\n32768 32768\n\xD0", "cut off"),
        (b"P1\n0 1000000000\n", "sides of 0 and 1000000000"),
        (b"P5\n1000000000 0 255\n", "sides of 0 and 1000000000"),
        (b"P4\n32768 32769\n", "expected at most 1073741824 cells"),
        (b"P4\n4 99999999999999999999999\n", "damaged"),
        (b"P4\n4 3\n\xD0\x70\x90\x90", "more data after"),
        (b"P4\n4", "cut off"),
        (b"P1\n2 2\n1 1 1", "cut off"),
        (b"P1\n2 1\n1 2", "damaged"),
        (b"P1\n2 1\n1 1 1", "more data after"),
        (b"P6\n1 1\n255\n...", "colour Netpbm"),
        (b"P5\n30000 30000\n255\n..", "cut off"),
        (b"P2\n30000 30000\n255\n0 0", "cut off"),
    ] {
        gridproof("domino tile", file).assert_refused(message);
    }
}

fn png_file(info: png::Info, write: impl FnOnce(&mut png::Writer<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    write(&mut png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap());
    file
}

#[test]
fn png_cells_are_dark_and_opaque() {
    use png::BitDepth::*;
    use png::ColorType::*;
    let kinds: [(_, _, &[u8], &[u8]); 6] = [
        (Grayscale, Eight, &[100], &[150]),
        (Grayscale, Sixteen, &[0, 255], &[255, 0]),
        (Rgb, Eight, &[0, 0, 255], &[255, 255, 0]),
        (Rgba, Eight, &[0, 0, 0, 255], &[0, 0, 0, 0]),
        (GrayscaleAlpha, Eight, &[0, 200], &[0, 50]),
        (Indexed, Eight, &[1], &[0]),
    ];
    for (colour, depth, cell, gap) in kinds {
        let mut info = png::Info::with_size(4, 3);
        (info.color_type, info.bit_depth) = (colour, depth);
        if colour == Indexed {
            (info.palette, info.trns) = (Some(vec![0; 6].into()), Some(vec![0, 255].into()));
        }
        let pixels: Vec<u8> = SHAPE
            .replace('/', "")
            .chars()
            .flat_map(|mark| if mark == '#' { cell } else { gap })
            .copied()
            .collect();
        let file = png_file(info, |writer| writer.write_image_data(&pixels).unwrap());
        assert_eq!(read("", &file).0, SHAPE, "{colour:?}");
        for cut in [20, 45, file.len() - 14, file.len() - 6] {
            gridproof("domino tile", &file[..cut]).assert_refused("cut off");
        }
    }
}

#[test]
fn an_interlaced_png_is_the_same_picture() {
    let expected = read("", std::fs::read(in_repository("tests/files/noise.pbm")).unwrap());
    assert_eq!(
        read("", std::fs::read(in_repository("tests/files/noise-interlaced.png")).unwrap()),
        expected
    );
}

#[test]
fn a_png_that_claims_too_much_is_refused() {
    for (side, message) in [(40_000, "expected at most 1073741824 cells"), (30_000, "cut off")] {
        let file = png_file(png::Info::with_size(side, side), |writer| {
            writer.write_chunk(png::chunk::IDAT, &[0x78, 1]).unwrap()
        });
        gridproof("domino tile", file).assert_refused(message);
    }
}

/// `SHAPE`, each of its squares `side` pixels across, inside a margin of gaps.
fn shape_png(
    colour: png::ColorType,
    depth: png::BitDepth,
    [cell, gap]: [&[u8]; 2],
    side: usize,
    margin: usize,
) -> Vec<u8> {
    let (width, height) = (4 * side + 2 * margin, 3 * side + 2 * margin);
    let mark = |y: usize, x: usize| {
        SHAPE
            .split('/')
            .nth(y.checked_sub(margin)? / side)?
            .chars()
            .nth(x.checked_sub(margin)? / side)
    };
    let pixels = (0..width * height)
        .flat_map(|index| if mark(index / width, index % width) == Some('#') { cell } else { gap });
    let mut info = png::Info::with_size(width as u32, height as u32);
    (info.color_type, info.bit_depth) = (colour, depth);
    png_file(info, |writer| writer.write_image_data(&pixels.copied().collect::<Vec<_>>()).unwrap())
}

#[test]
fn light_shapes_and_masks_are_read_as_meant() {
    use png::BitDepth::*;
    use png::ColorType::*;
    let cases: [(_, _, [&[u8]; 2]); 6] = [
        (Rgba, Eight, [&[255, 165, 0, 255], &[0; 4]]),
        (GrayscaleAlpha, Eight, [&[255, 255], &[255, 0]]),
        (Grayscale, Eight, [&[1], &[0]]),
        (Grayscale, Sixteen, [&[0, 1], &[0, 0]]),
        (Rgb, Eight, [&[1; 3], &[0; 3]]),
        (Rgba, Eight, [&[1, 1, 1, 255], &[0, 0, 0, 255]]),
    ];
    for (colour, depth, pixels) in cases {
        let (cells, notices) = read("", shape_png(colour, depth, pixels, 1, 0));
        assert!(
            cells == SHAPE && notices.contains("8 cells of light pixels"),
            "{pixels:?}: {notices}"
        );
    }
    assert!(
        read("", shape_png(Grayscale, Eight, [&[200], &[255]], 1, 0)).1.contains("0 cells of dark")
    );
}

#[test]
fn an_enlarged_picture_gets_a_notice_and_a_flag() {
    for margin in [0, 2] {
        let file =
            shape_png(png::ColorType::Grayscale, png::BitDepth::Eight, [&[0], &[255]], 6, margin);
        assert!(read("", &file).1.contains("--block 6"));
        assert_eq!(read("--block 6", &file).0, SHAPE);
        gridproof("domino tile --block 4", &file).assert_refused("6 × 6");
    }
}

#[test]
fn a_picture_says_what_was_taken() {
    let file = shape_png(png::ColorType::Grayscale, png::BitDepth::Eight, [&[255], &[0]], 1, 0);
    let (cells, notice) = read("", &file);
    assert_eq!(cells, "..#./#.../.##.");
    assert!(
        notice.contains("4 columns by 3 rows, with 4 cells of dark pixels; --invert"),
        "{notice}"
    );
    let (cells, notice) = read("--invert", &file);
    assert!(cells == SHAPE && notice.contains("8 cells of light pixels"), "{notice}");
    assert_eq!(read("--invert", b"P4 4 3 \x20\x80\x60").0, SHAPE);
    gridproof("domino tile --invert", "##").assert_refused("--invert is for a picture");
}

#[test]
fn many_shades_need_a_threshold_or_blocks() {
    let ramp = String::from_iter((0..24).map(|at| format!(" {}", at % 12 * 20 + at / 12)));
    let ramp = format!("P2 12 2 255 {ramp}");
    gridproof("domino tile", &ramp).assert_refused("--threshold LEVEL");
    assert_eq!(read("--threshold 41", &ramp).0, "###........./##..........");
    assert_eq!(read("--threshold 201 --invert", &ramp).0, "...........#/..........##");
    assert_eq!(read("--block 2", &ramp).0, "###...");
    let folder = Folder::new();
    for style in ["--board 2x1", "--aztec 3", "--board 40x40", "--board 6x6 --palette grey"] {
        folder.gridproof(&format!("domino tile {style} -o own.png"), "").answer();
        folder.gridproof("domino count own.png", "").assert_refused("many shades");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_png_takes_memory_by_its_cells_bits() {
    let mut info = png::Info::with_size(4200, 4200);
    info.color_type = png::ColorType::Rgb;
    let file = png_file(info, |writer| {
        let mut rows = writer.stream_writer().unwrap();
        (0..4200).for_each(|_| std::io::Write::write_all(&mut rows, &[0; 3 * 4200]).unwrap());
        rows.finish().unwrap();
    });
    let run = with_memory_cap(80, "domino count --threads 1", file);
    assert!(run.stderr.contains("with 17640000 cells"), "{run:?}");
}

#[test]
fn an_array_is_a_mask() {
    let array = |order: &str, bytes: &[u8]| {
        let header = format!("{{'descr': '|u1', 'fortran_order': {order}, 'shape': (3, 4), }}\n");
        [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), bytes].concat()
    };
    assert_eq!(read("", array("False", &[7, 7, 0, 7, 0, 7, 7, 7, 7, 0, 0, 7])).0, SHAPE);
    assert_eq!(read("", array("True", &[1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1])).0, SHAPE);
    let pairs = array("False", &[0, 1, 0, 2, 0, 3, 1, 1, 1, 2, 1, 3]);
    gridproof("domino tile", pairs).assert_refused("found 1 and 2");
}
