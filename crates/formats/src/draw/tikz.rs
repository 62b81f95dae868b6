//! A drawing as a TikZ picture, in a file that compiles alone and can be `\input` as well.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use super::canvas::{Label, Picture, Point};
use super::drawing::{Drawing, Layer, Medium, Shape, short};
use super::palette::Ink;
use super::pdf::paint_layers;

/// TikZ takes about a millisecond and 200 words of TeX's memory for each shape. More go in as PDF operators.
const MOST_TIKZ_SHAPES: usize = 5000;
/// Of pdfTeX's five million words, LaTeX and the paper need some. An operator's byte takes one.
const MOST_WORDS: usize = 2_500_000;
const WORDS_A_SHAPE: usize = 200;
const WORDS_A_LABEL: usize = 400;

pub(super) fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let drawing = Drawing::of(picture, Medium::Print { has_bitmaps: false });
    let count =
        |layer: &Layer| layer.fills.values().map(Vec::len).sum::<usize>() + layer.lines.len();
    let shapes: usize = drawing.layers.iter().map(count).sum();
    let operators = (shapes > MOST_TIKZ_SHAPES).then(|| paint_layers(&drawing, 0.0).finish());
    let words = operators.as_ref().map_or(shapes * WORDS_A_SHAPE, |operators| operators.len());
    if words + drawing.labels.len() * WORDS_A_LABEL > MOST_WORDS {
        let refusal = "the picture has more shapes than TeX's memory holds; try PDF";
        return Err(io::Error::other(refusal));
    }
    let operators = operators.as_ref().map(|bytes| String::from_utf8_lossy(bytes));
    let out = &mut BufWriter::new(out);
    writeln!(out, "% {}", picture.description)?;
    let (pixel, (width, height)) = (drawing.pixel(), drawing.size);
    let (page_width, page_height) = (width * pixel + 0.1, height * pixel + 0.1);
    writeln!(
        out,
        r"% Compile this file alone, or \input it in a document that has \usepackage{{tikz}}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\gridproofend{{}}%
\else
  \documentclass{{article}}
  \usepackage{{tikz}}
  \usepackage[papersize={{{page_width:.2}bp,{page_height:.2}bp}},margin=0pt]{{geometry}}
  \pagestyle{{empty}}\parindent=0pt\topskip=0pt
  \def\gridproofend{{\end{{document}}}}
  \begin{{document}}%
\fi
\begin{{tikzpicture}}[x={pixel:.5}bp, y=-{pixel:.5}bp, line cap=round,
  every node/.style={{inner sep=0pt, font=\fontsize{{10}}{{12}}\selectfont, transform shape}}]
\useasboundingbox (0,0) rectangle ({width},{height});"
    )?;
    let layers = if operators.is_some() { &[][..] } else { &drawing.layers };
    let inks = layers
        .iter()
        .flat_map(|layer| layer.fills.keys().copied().chain(layer.pen.map(|pen| pen.ink)));
    for ink in BTreeSet::from_iter(inks.chain(drawing.labels.iter().map(|label| label.ink))) {
        let [red, green, blue] = drawing.rgb(ink);
        writeln!(out, r"\definecolor{{{}}}{{RGB}}{{{red},{green},{blue}}}", name(ink))?;
    }
    operators.map_or(Ok(()), |operators| write_operators(&operators, out))?;
    layers.iter().try_for_each(|layer| write_layer(layer, pixel, out))?;
    drawing.labels.iter().try_for_each(|label| write_label(label, pixel, out))?;
    writeln!(out, "\\end{{tikzpicture}}%\n\\gridproofend")?;
    out.flush()
}

fn write_operators(operators: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "% So many shapes are given as PDF operators, which need pdflatex, lualatex or xelatex."
    )?;
    writeln!(out, r"\begin{{pgfscope}}\pgflowlevelsynccm")?;
    for lines in Vec::from_iter(operators.lines()).chunks(256) {
        writeln!(out, r"\csname pgfsys@invoke\endcsname{{{}}}%", lines.join(" "))?;
    }
    writeln!(out, r"\end{{pgfscope}}")
}

fn write_layer(layer: &Layer, pixel: f64, out: &mut impl Write) -> io::Result<()> {
    let (origin, side) = (place(layer.frame.origin), layer.frame.side() * pixel);
    let turn = match layer.frame.slant.atan2(layer.frame.step).to_degrees().round() {
        0.0 => String::new(),
        degrees => format!(", rotate=-{degrees}"),
    };
    write!(out, r"\begin{{scope}}[shift={{{origin}}}{turn}, x={side:.5}bp, y=-{side:.5}bp")?;
    if let Some(pen) = layer.pen {
        write!(out, ", draw={}, line width={:.3}bp", name(pen.ink), pen.width * pixel)?;
    }
    writeln!(
        out,
        "{}]",
        if layer.frame.lattice.is_triangular() { ", line join=round" } else { "" }
    )?;
    let command = if layer.pen.is_some() { r"\filldraw" } else { r"\fill" };
    for (&ink, shapes) in &layer.fills {
        // A path slows down as it grows.
        for shapes in shapes.chunks(64) {
            write!(out, "{command}[fill={}]", name(ink))?;
            shapes.iter().try_for_each(|shape| match shape {
                Shape::Rect(rect) => {
                    let [first, _, opposite, _] = rect.corners().map(place);
                    write!(out, "\n  {first} rectangle {opposite}")
                }
                Shape::Polygon(corners) => write!(out, "\n  {} -- cycle", path(corners)),
            })?;
            writeln!(out, ";")?;
        }
    }
    for lines in layer.lines.chunks(64) {
        write!(out, r"\draw")?;
        lines.iter().try_for_each(|line| write!(out, "\n  {}", path(line)))?;
        writeln!(out, ";")?;
    }
    writeln!(out, r"\end{{scope}}")
}

fn write_label(label: &Label, pixel: f64, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        r"\node[anchor={}, text={}, scale={:.3}] at {} {{{}}};",
        if label.centred { "base" } else { "base west" },
        name(label.ink),
        label.font_size() * pixel / 10.0,
        place((label.place.0, label.baseline())),
        label.after_minus().map_or(escaped(&label.text), |rest| format!("$-${}", escaped(rest)))
    )
}

/// A caption may hold a percentage, or the user's name for a piece.
fn escaped(text: &str) -> String {
    String::from_iter(text.chars().map(|c| match c {
        '%' | '_' | '&' | '#' | '$' | '{' | '}' => format!(r"\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        _ => c.into(),
    }))
}

fn name(ink: Ink) -> String {
    format!("gridproof{}", ink.0)
}

fn place((x, y): Point) -> String {
    format!("({},{})", short(x), short(y))
}

fn path(points: &[Point]) -> String {
    Vec::from_iter(points.iter().copied().map(place)).join(" -- ")
}
