//! One domino's weight, held exactly.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::domino::numbers::Scaled;

/// Keeps a weight's logarithm, and so the exponents of all that is computed from it, within bounds.
const MOST_DIGITS: usize = 400;
/// A float may stand for a fraction whose denominator is below this.
const SMALL_DENOMINATORS: u128 = 1_000_000;

/// A rational number, at least 0. It is parsed from a whole number, a decimal or a fraction.
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::domino::Weight;
///
/// assert_eq!("2.5e-1".parse::<Weight>()?, "1/4".parse()?);
/// assert_eq!(Weight::try_from(0.1)?, "1/10".parse()?);
/// assert_eq!("0.75".parse::<Weight>()?.to_string(), "3/4");
/// assert!("-1".parse::<Weight>().is_err());
/// # Ok::<(), gridproof::domino::WeightError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Weight(Form);

/// A table may hold millions, so the usual ones take no allocation.
#[derive(Clone, Debug)]
enum Form {
    /// numerator / denominator · 2^twos · 5^fives
    Short {
        numerator: u64,
        denominator: u64,
        twos: i16,
        fives: i16,
    },
    Long(Box<(BigUint, BigUint)>),
}

/// Why something is no weight, or no table of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightError {
    /// It is below 0.
    #[error("expected a weight of at least 0")]
    Negative,
    /// It is no number.
    #[error("expected a whole number, a decimal or a fraction, such as 2, 0.5 or 1/3")]
    Malformed,
    /// It is a fraction over 0.
    #[error("expected a denominator other than 0")]
    DivisionByZero,
    /// It has more than 400 digits, or an exponent beyond ±400.
    #[error("expected at most {MOST_DIGITS} digits, and an exponent within ±{MOST_DIGITS}")]
    TooLong,
    /// The table is empty, or its last row is short.
    #[error("expected one or more rows of equal length")]
    Ragged,
}

impl Weight {
    pub(crate) const fn whole(numerator: u64) -> Self {
        Self(Form::Short { numerator, denominator: 1, twos: 0, fives: 0 })
    }

    /// Not always in lowest terms.
    pub(crate) fn ratio(&self) -> (BigUint, BigUint) {
        match self.0 {
            Form::Long(ref ratio) => (**ratio).clone(),
            Form::Short { numerator, denominator, twos, fives } => {
                let side = |factor: u64, twos: i16, fives: i16| {
                    (BigUint::from(5u8).pow(fives.max(0) as u32) * factor) << twos.max(0)
                };
                (side(numerator, twos, fives), side(denominator, -twos, -fives))
            }
        }
    }

    pub(crate) fn lowest_terms(&self) -> (BigUint, BigUint) {
        let (numerator, denominator) = self.ratio();
        let common = numerator.gcd(&denominator);
        (numerator / &common, denominator / common)
    }

    /// To a double's precision, if it isn't 0.
    pub(crate) fn rounded(&self) -> Option<Scaled> {
        (!self.is_zero()).then(|| match self.0 {
            Form::Short { numerator, denominator, twos, fives } if fives.abs() < 300 => {
                let size = numerator as f64 / denominator as f64 * 5f64.powi(fives.into());
                Scaled::new(size, twos.into())
            }
            _ => {
                let (numerator, denominator) = self.ratio();
                Scaled::from_integer(&numerator) / Scaled::from_integer(&denominator)
            }
        })
    }

    /// Whether it forbids its domino.
    pub fn is_zero(&self) -> bool {
        match &self.0 {
            Form::Short { numerator, .. } => *numerator == 0,
            Form::Long(ratio) => ratio.0 == BigUint::ZERO,
        }
    }

    pub(crate) fn from_ratio(numerator: BigUint, denominator: BigUint) -> Self {
        Self(match (u64::try_from(&numerator), u64::try_from(&denominator)) {
            (Ok(numerator), Ok(denominator)) => {
                Form::Short { numerator, denominator, twos: 0, fives: 0 }
            }
            _ => Form::Long(Box::new((numerator, denominator))),
        })
    }

    fn from_decimal(text: &str) -> Result<Self, WeightError> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        if !is_number(&digits) || !is_number(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
        {
            return Err(WeightError::Malformed);
        }
        let exponent = (exponent.parse::<i16>().ok())
            .filter(|exponent| digits.len().max(exponent.unsigned_abs().into()) <= MOST_DIGITS)
            .ok_or(WeightError::TooLong)?;
        let tens = exponent - fraction.len() as i16;
        let scaled = |numerator| Form::Short { numerator, denominator: 1, twos: tens, fives: tens };
        Ok(digits.parse().map(scaled).map(Self).unwrap_or_else(|_| {
            let (up, down) = Self(scaled(1)).ratio();
            Self::from_ratio(up * digits.parse::<BigUint>().expect("they are digits"), down)
        }))
    }

    /// `short` is the float as the fewest digits that give it back, and `round` rounds to its precision.
    fn from_float(
        value: f64,
        short: &str,
        sure_digits: u32,
        round: fn(f64) -> f64,
    ) -> Result<Self, WeightError> {
        let written = short.parse()?;
        let digits = short.bytes().take_while(|&byte| byte != b'e').filter(u8::is_ascii_digit);
        if digits.count() <= sure_digits as usize {
            return Ok(written);
        }
        let (exponent, fraction) = ((value.to_bits() >> 52) as i16, value.to_bits() % (1 << 52));
        let (numerator, twos) = (fraction | u64::from(exponent > 0) << 52, exponent.max(1) - 1075);
        // The convergents of the continued fraction, each nearer than any with a smaller denominator.
        let power = if (-100..0).contains(&twos) { 1 << -twos } else { 0 };
        let (mut rest, mut last, mut next) = ([u128::from(numerator), power], [0, 1], [1, 0]);
        while let Some(whole) = rest[0].checked_div(rest[1]) {
            (last, next) = (next, [0, 1].map(|side| whole * next[side] + last[side]));
            rest = [rest[1], rest[0] % rest[1]];
            if next[1] >= SMALL_DENOMINATORS || next[0] >= 1 << f64::MANTISSA_DIGITS {
                break;
            }
            let [numerator, denominator] = next.map(|side| side as u64);
            if round(numerator as f64 / denominator as f64) == value {
                return Ok(Self(Form::Short { numerator, denominator, twos: 0, fives: 0 }));
            }
        }
        Ok(Self(Form::Short { numerator, denominator: 1, twos, fives: 0 }))
    }
}

/// A whole number, or a fraction `P/Q` in lowest terms.
impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lowest_terms() {
            (whole, denominator) if denominator == 1u8.into() => write!(f, "{whole}"),
            (numerator, denominator) => write!(f, "{numerator}/{denominator}"),
        }
    }
}

impl PartialEq for Weight {
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (self.ratio(), other.ratio());
        own.0 * other.1 == other.0 * own.1
    }
}

impl Eq for Weight {}

impl From<u64> for Weight {
    fn from(numerator: u64) -> Self {
        Self::whole(numerator)
    }
}

/// A float that a decimal of up to 15 digits rounds to stands for that decimal, so 0.1 is a tenth.
/// Any other stands for a fraction with a denominator below a million that rounds to it, so 1.0 / 3.0
/// is a third; or else for its own binary value.
impl TryFrom<f64> for Weight {
    type Error = WeightError;

    fn try_from(value: f64) -> Result<Self, WeightError> {
        Self::from_float(value, &format!("{value:e}"), f64::DIGITS, |double| double)
    }
}

/// As for `f64`, with decimals of up to 6 digits.
impl TryFrom<f32> for Weight {
    type Error = WeightError;

    fn try_from(value: f32) -> Result<Self, WeightError> {
        Self::from_float(value.into(), &format!("{value:e}"), f32::DIGITS, |double| {
            (double as f32).into()
        })
    }
}

impl FromStr for Weight {
    type Err = WeightError;

    fn from_str(text: &str) -> Result<Self, WeightError> {
        let text = text.trim();
        let size = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        let weight = match size.split_once('/') {
            None => Self::from_decimal(size)?,
            Some((above, below)) => {
                let above = Self::from_decimal(above.trim_end())?.ratio();
                let below = Self::from_decimal(below.trim_start())?.ratio();
                if below.0 == BigUint::ZERO {
                    return Err(WeightError::DivisionByZero);
                }
                Self::from_ratio(above.0 * below.1, above.1 * below.0)
            }
        };
        let is_negative = text.starts_with(['-', '−']) && !weight.is_zero();
        if is_negative { Err(WeightError::Negative) } else { Ok(weight) }
    }
}
