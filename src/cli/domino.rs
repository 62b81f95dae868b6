//! `gridproof domino`

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::Duration;

use clap::{Args, Subcommand};
use serde_json::json;

use super::failure::notice;
use super::output::Output;
use super::progress::with_bar;
use super::region::RegionArguments;
use super::values::parse_seconds;
use super::{Failure, Outcome};
use crate::Control;
use crate::domino::{Estimate, Packing, Prime, Region, Tilings, Work};
use crate::draw::{PackingPicture, PackingText, write_image};
use crate::tasks::Format;

/// Longer work is announced before it starts.
const WORTH_A_NOTICE: Duration = Duration::from_secs(20);

/// Dominoes on any region
#[derive(Subcommand)]
#[command(after_help = "Example:\n  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8")]
pub(super) enum DominoCommand {
    Tile(Tile),
    Count(Count),
    Sample(Sample),
}

/// Find a largest set of dominoes, and the proof that none is larger
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8
  gridproof domino tile floor.csv --output floor.png
  gridproof domino tile maze.txt --cell . --output proof.json")]
pub(super) struct Tile {
    #[command(flatten)]
    region: RegionArguments,
    #[command(flatten)]
    output: Output,
}

/// Count the tilings exactly
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino count --board 8x8
  gridproof domino count --board 256x256 --modulo 1000000007")]
pub(super) struct Count {
    #[command(flatten)]
    region: RegionArguments,
    /// Give only the residue modulo the prime P, which is far quicker
    #[arg(long, value_name = "P", value_parser = parse_prime, allow_negative_numbers = true)]
    modulo: Option<Prime>,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: Output,
}

/// Draw tilings exactly uniformly at random
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino sample --aztec 200 --output arctic.png
  gridproof domino sample floor.csv --seed 7 --samples 100 --format json")]
pub(super) struct Sample {
    #[command(flatten)]
    region: RegionArguments,
    /// The same seed gives the same tilings everywhere [default: a random one, which is printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How many tilings to draw
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    samples: u32,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
struct Patience {
    /// Refuse work that is estimated to take longer than this
    #[arg(long, value_name = "S", default_value = "3600", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_seconds: Duration,
}

impl DominoCommand {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Tile(Tile { region, output }) => tile(&load(&region, &output)?, &output, control),
            Self::Count(command) => command.run(control),
            Self::Sample(command) => command.run(control),
        }
        .map(|()| Outcome::Answered)
    }
}

fn tile(region: &Region, output: &Output, control: &Control) -> Result<(), Failure> {
    output.write(|out| {
        write_packing(&with_bar("Tiling", control, || region.tile_with(control))?, output, out)
    })
}

impl Count {
    fn run(self, control: &Control) -> Result<(), Failure> {
        let wants_json = self.output.wants_json()?;
        let tilings = tilings_of(&load(&self.region, &self.output)?)?;
        let work = self.modulo.map_or(Work::Count, Work::CountModulo);
        self.patience.admit(tilings.estimate(work, control), 1, control)?;
        self.output.write(|out| {
            let count = with_bar("Counting", control, || match self.modulo {
                Some(prime) => {
                    tilings.count_modulo(prime, control).map(|residue| residue.to_string())
                }
                None => tilings.count(control).map(|count| count.to_string()),
            })?;
            // As a string, since most JSON parsers would round it.
            let line = if wants_json {
                json!({"count": count, "modulo": self.modulo.map(Prime::get)}).to_string()
            } else {
                count
            };
            Ok(writeln!(out, "{line}")?)
        })
    }
}

impl Sample {
    fn run(self, control: &Control) -> Result<(), Failure> {
        if self.samples > 1 && self.output.format().image().is_some() {
            return Err(Failure::new(format_args!(
                "found --samples {}, but a picture holds one; use --format text or json",
                self.samples
            )));
        }
        let region = load(&self.region, &self.output)?;
        let tilings = tilings_of(&region)?;
        if tilings.is_empty() {
            return tile(&region, &self.output, control);
        }
        self.patience.admit(tilings.estimate(Work::Sample, control), self.samples, control)?;
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            notice(format_args!("seed: {seed}"));
            seed
        });
        let mut samples = tilings.samples(seed, control).take(self.samples as usize);
        self.output.write(|out| {
            if self.output.terminal().is_none() {
                return with_bar("Sampling", control, || {
                    samples.try_for_each(|packing| write_packing(&packing?, &self.output, out))
                });
            }
            // On a terminal, the bar must be gone before each tiling is drawn.
            while let Some(packing) = with_bar("Sampling", control, || samples.next()) {
                write_packing(&packing?, &self.output, out)?;
                out.flush()?;
            }
            Ok(())
        })
    }
}

impl Patience {
    /// Refuses work that is too long or too large, announces long work, and sets the progress bar's length.
    fn admit(&self, each: Estimate, times: u32, control: &Control) -> Result<(), Failure> {
        let estimate = each.time.saturating_mul(times);
        let rough = format!("about {} on one core", indicatif::HumanDuration(estimate));
        if estimate > self.max_seconds {
            return Err(Failure::GaveUp(format!(
                "this would take {rough}; to try all the same, raise --max-seconds"
            )));
        }
        require_memory(each.bytes)?;
        if estimate > WORTH_A_NOTICE {
            notice(format_args!("note: this will take {rough}"));
        }
        control.report(0, estimate.as_nanos().try_into().unwrap_or(u64::MAX));
        Ok(())
    }
}

fn tilings_of(region: &Region) -> Result<Tilings, Failure> {
    let cells = region.cells();
    if cells <= Tilings::MOST_CELLS {
        require_memory(24 * cells as u64)?;
    }
    region.tilings().map_err(|error| Failure::GaveUp(error.to_string()))
}

/// Refuses, before any work, a region whose picture or whose packing would not fit.
fn load(arguments: &RegionArguments, output: &Output) -> Result<Region, Failure> {
    let region = arguments.load()?;
    if let Some(format) = output.format().image() {
        format.admit(region.width() as u64, region.height() as u64).map_err(Failure::new)?;
    }
    require_memory(5 * (region.width() as u64 + 2) * (region.height() as u64 + 2))?;
    Ok(region)
}

fn require_memory(bytes: u64) -> Result<(), Failure> {
    if super::machine::can_spare(bytes) {
        return Ok(());
    }
    Err(Failure::GaveUp(format!(
        "this region needs about {} MiB of memory, which is not to be had",
        bytes >> 20
    )))
}

fn write_packing(packing: &Packing, output: &Output, out: &mut dyn Write) -> Result<(), Failure> {
    match output.format().image() {
        Some(format) => write_image(&PackingPicture::new(packing), format, out)?,
        None if output.format() == Format::Json => packing.write_proof(out)?,
        None => {
            let text = PackingText::new(packing, output.terminal());
            text.write(out)?;
            if !text.fits() {
                out.flush()?;
                notice(
                    "Too large to draw here. Add --output FILE.png for a picture, or FILE.json for the proof.",
                );
            }
        }
    }
    Ok(())
}

fn parse_prime(text: &str) -> Result<Prime, &'static str> {
    text.parse().ok().and_then(Prime::new).ok_or("expected a prime below 2^64, such as 1000000007")
}
