//! Whole numbers of any size, which take no allocation while they are small.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint};

#[derive(Clone, Debug)]
pub(crate) enum Whole {
    Small(i64),
    /// Never 0.
    Large(Box<BigInt>),
}

impl From<BigInt> for Whole {
    fn from(number: BigInt) -> Self {
        i64::try_from(&number).map_or_else(|_| Self::Large(number.into()), Self::Small)
    }
}

impl Whole {
    pub(crate) const ZERO: Self = Self::Small(0);
    pub(crate) const ONE: Self = Self::Small(1);

    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0))
    }

    pub(crate) fn size(&self) -> BigUint {
        self.large().magnitude().clone()
    }

    fn large(&self) -> Cow<'_, BigInt> {
        match self {
            Self::Small(number) => Cow::Owned((*number).into()),
            Self::Large(number) => Cow::Borrowed(number),
        }
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        Self::condensed([self, other], [&Self::ZERO; 2], &Self::ONE)
    }

    /// Bareiss's step: (a·b − c·d) / `divisor`, which must leave no remainder.
    #[inline]
    pub(crate) fn condensed([a, b]: [&Self; 2], [c, d]: [&Self; 2], divisor: &Self) -> Self {
        use Whole::Small;
        if let (&Small(a), &Small(b), &Small(c), &Small(d), &Small(divisor)) = (a, b, c, d, divisor)
            && let (Some(first), Some(second)) = (a.checked_mul(b), c.checked_mul(d))
            && let Some(quotient) =
                first.checked_sub(second).and_then(|rest| rest.checked_div(divisor))
        {
            return Small(quotient);
        }
        ((&*a.large() * &*b.large() - &*c.large() * &*d.large()) / &*divisor.large()).into()
    }
}
