//! The flags that say how a picture looks, in a set for each kind of result.

use gridproof_formats::Format;
use gridproof_formats::draw::{Outlines, Palette, Shown, Span, Style};

use crate::arguments::values::{named, parse_span};

const HEADING: &str = "Picture";
const GREYS: [(&str, &str); 3] = [("gray", "grey"), ("greyscale", "grey"), ("grayscale", "grey")];

/// A style, and one of the flags that were given for it.
type Styled = (Style, Option<&'static str>);

/// What a kind of result adds to text and JSON.
pub(crate) trait Looks: clap::Args {
    fn offers(format: Format) -> bool {
        format != Format::Npy
    }

    fn style(&self) -> Styled {
        (Style::default(), None)
    }
}

#[derive(clap::Args)]
pub(crate) struct NoPicture {}

impl Looks for NoPicture {
    fn offers(format: Format) -> bool {
        matches!(format, Format::Text | Format::Json)
    }
}

#[derive(clap::Args)]
pub(crate) struct FixedLooks {}

impl Looks for FixedLooks {}

#[derive(clap::Args)]
pub(crate) struct Colours {
    /// The colours; those of print stay apart in greyscale [default: default]
    #[arg(long, value_name = "NAME", value_parser = named::<Palette>(&GREYS), ignore_case = true, help_heading = HEADING)]
    palette: Option<Palette>,

    /// Leave the background clear
    #[arg(long, help_heading = HEADING)]
    transparent: bool,
}

impl Looks for Colours {
    fn style(&self) -> Styled {
        let Self { palette, transparent } = *self;
        let given = palette.map(|_| "--palette").or(transparent.then_some("--transparent"));
        (Style { palette: palette.unwrap_or_default(), transparent, ..Style::default() }, given)
    }
}

#[derive(clap::Args)]
pub(crate) struct GridLooks {
    #[command(flatten)]
    colours: Colours,

    /// The lines round pieces, or a heat map's cells; also on and off [default: where there is room]
    #[arg(long, value_name = "LINES", value_parser = named::<Outlines>(&[("on", "dark"), ("off", "none")]), ignore_case = true, help_heading = HEADING)]
    outlines: Option<Outlines>,

    /// A cell's side, 1 to 1000; a pixel is 1/96 inch in PDF and TikZ [default: to fit]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=1000), allow_negative_numbers = true, help_heading = HEADING)]
    scale: Option<u32>,

    /// Turn squares 45° clockwise, which makes a diamond a square, and triangles 30°, which stands the cubes upright
    #[arg(long, help_heading = HEADING)]
    rotate: bool,

    /// Leave out the words under the picture
    #[arg(long, help_heading = HEADING)]
    no_caption: bool,
}

impl Looks for GridLooks {
    fn style(&self) -> Styled {
        let Self { outlines, scale, rotate: turned, no_caption, .. } = *self;
        let (style, given) = self.colours.style();
        let given = given.or(outlines.map(|_| "--outlines")).or(scale.map(|_| "--scale"));
        let given = given.or(turned.then_some("--rotate")).or(no_caption.then_some("--no-caption"));
        (Style { outlines, scale, turned, no_caption, ..style }, given)
    }
}

#[derive(clap::Args)]
pub(crate) struct TilingLooks {
    #[command(flatten)]
    grid: GridLooks,

    /// Split each kind of domino by parity into pale and deep, which shows a two-periodic gas
    #[arg(long, alias = "eight-colors", help_heading = HEADING)]
    eight_colours: bool,
}

impl Looks for TilingLooks {
    fn style(&self) -> Styled {
        let ((style, given), eight_colours) = (self.grid.style(), self.eight_colours);
        (Style { eight_colours, ..style }, given.or(eight_colours.then_some("--eight-colours")))
    }
}

#[derive(clap::Args)]
pub(crate) struct ShadedLooks {
    #[command(flatten)]
    grid: GridLooks,

    /// The colour bar's ends, so that pictures can be compared [default: to fit]
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_span, allow_hyphen_values = true, help_heading = HEADING)]
    range: Option<Span>,
}

impl Looks for ShadedLooks {
    fn style(&self) -> Styled {
        let (style, given) = self.grid.style();
        (Style { range: self.range, ..style }, given.or(self.range.map(|_| "--range")))
    }
}

#[derive(clap::Args)]
pub(crate) struct HeatMapLooks {
    #[command(flatten)]
    grid: ShadedLooks,

    /// Each piece's chance, or at each cell that of its likeliest piece, or of one kind; left, right and below are for lozenges
    /// [default: each in a box of up to 40 × 40, else likeliest]
    #[arg(long, value_name = "WHAT", value_parser = named::<Shown>(&[]), ignore_case = true, help_heading = HEADING)]
    show: Option<Shown>,
}

impl Looks for HeatMapLooks {
    fn offers(_: Format) -> bool {
        true
    }

    fn style(&self) -> Styled {
        let (style, given) = self.grid.style();
        (Style { shown: self.show, ..style }, given.or(self.show.map(|_| "--show")))
    }
}
