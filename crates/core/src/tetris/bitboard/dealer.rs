//! The bag, the preview and the hold: which pieces may be dealt, and which one is played.

use super::bits::Bits;
use crate::ones::ones;
use crate::tetris::rules::{Deal, Rules};

/// What has been dealt so far, as far as it matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hand {
    /// The pieces that this round's bag no longer holds.
    pub(crate) dealt: u64,
    /// The pieces shown and not yet played, each as its index plus one; the latest is lowest.
    pub(crate) queue: u64,
    /// Twice the held piece's index plus two, or 0. It is one more while the hold is [`LOCKED`].
    hold: u8,
}

/// A piece has just been stored, so the next one must be placed.
const LOCKED: u8 = 1;

impl Hand {
    #[inline(always)]
    pub(crate) fn held(self) -> Option<usize> {
        usize::from(self.hold / 2).checked_sub(1)
    }

    #[inline(always)]
    pub(crate) fn is_locked(self) -> bool {
        self.hold & LOCKED != 0
    }

    fn holding(self, piece: usize, lock: u8) -> Self {
        Self { hold: 2 * piece as u8 + 2 + lock, ..self }
    }
}

/// What a deal can come to: the hand that follows, and the piece to place, if any.
pub(crate) type Play = (Hand, Option<usize>);

pub(crate) struct Dealer {
    all: u64,
    bag_bits: u32,
    piece_bits: u32,
    queue_bits: u32,
    hold_bits: u32,
    /// Each piece's mirror image, if mirrored positions have mirrored games.
    pub(crate) mirrors: Option<Vec<u8>>,
}

impl Dealer {
    pub(crate) fn new(rules: &Rules) -> Self {
        let count = rules.pieces.len() as u32;
        let piece_bits = count.ilog2() + 1;
        Self {
            all: u64::MAX >> (64 - count),
            bag_bits: match rules.deal {
                Deal::Any => 0,
                Deal::Bag => count,
            },
            piece_bits,
            queue_bits: rules.preview * piece_bits,
            hold_bits: if rules.hold { piece_bits + 1 } else { 0 },
            mirrors: pair_mirror_images(rules).filter(|_| !rules.moves.has_kicks()),
        }
    }

    /// The bits of a [`packed`](Self::packed) hand.
    pub(crate) fn bits(&self) -> u32 {
        self.bag_bits + self.queue_bits + self.hold_bits
    }

    /// A hand as a number, shifted up.
    #[inline(always)]
    pub(crate) fn packed<B: Bits>(&self, hand: Hand, shift: u32) -> B {
        let shown = hand.queue | u64::from(hand.hold) << self.queue_bits;
        B::from_word(hand.dealt).up(shift) | B::from_word(shown).up(shift + self.bag_bits)
    }

    /// The pieces that the adversary may deal, as a mask.
    #[inline(always)]
    pub(crate) fn choices(&self, hand: Hand) -> u64 {
        self.all & !hand.dealt
    }

    /// Deals a piece, and leaves the hold alone. There is none to place while the preview is still filling.
    #[inline(always)]
    pub(crate) fn deal(&self, hand: Hand, piece: usize) -> Play {
        let dealt = hand.dealt | u64::from(self.bag_bits > 0) << piece;
        let queue = hand.queue << self.piece_bits | (piece as u64 + 1);
        let next = Hand {
            dealt: if dealt == self.all { 0 } else { dealt },
            queue: queue & ((1 << self.queue_bits) - 1),
            hold: hand.hold & !LOCKED,
        };
        (next, ((queue >> self.queue_bits) as usize).checked_sub(1))
    }

    /// Deals a piece, and swaps the one that comes into play, if that is allowed and changes anything.
    #[inline(always)]
    fn deal_and_swap(&self, hand: Hand, piece: usize) -> Option<Play> {
        if self.hold_bits == 0 || hand.is_locked() {
            return None;
        }
        let (next, played) = self.deal(hand, piece);
        let (played, held) = (played?, hand.held());
        (held != Some(played))
            .then(|| (next.holding(played, LOCKED * u8::from(held.is_none())), held))
    }

    /// What a deal comes to without a swap, and then with one.
    #[inline(always)]
    pub(crate) fn plays(&self, hand: Hand, piece: usize) -> impl Iterator<Item = Play> + use<> {
        std::iter::once(self.deal(hand, piece)).chain(self.deal_and_swap(hand, piece))
    }

    /// The pieces that may come into play next, as a mask; empty while the preview is filling.
    #[inline(always)]
    pub(crate) fn playable(&self, hand: Hand) -> u64 {
        match self.queue_bits {
            0 => self.choices(hand),
            bits => ((1u128 << (hand.queue >> (bits - self.piece_bits))) >> 1) as u64,
        }
    }

    /// The pieces on show, the next to be played first.
    pub(crate) fn preview(&self, hand: Hand) -> Vec<usize> {
        let places = (0..self.queue_bits).step_by(self.piece_bits as usize).rev();
        let field = |place| (hand.queue >> place) as usize % (1 << self.piece_bits);
        places.filter_map(|place| field(place).checked_sub(1)).collect()
    }

    #[inline(always)]
    pub(crate) fn mirrored(&self, hand: Hand) -> Hand {
        let Some(mirrors) = self.mirrors.as_ref().filter(|_| hand != Hand::default()) else {
            return hand;
        };
        let dealt = ones(hand.dealt).map(|piece| 1 << mirrors[piece]).sum();
        let mut image = Hand { dealt, queue: 0, hold: 0 };
        if let Some(held) = hand.held() {
            image = image.holding(mirrors[held].into(), hand.hold & LOCKED);
        }
        let (mut queue, mut place) = (hand.queue, 0);
        while queue != 0 {
            let piece = (queue as usize & ((1 << self.piece_bits) - 1)) - 1;
            image.queue |= (u64::from(mirrors[piece]) + 1) << place;
            (queue, place) = (queue >> self.piece_bits, place + self.piece_bits);
        }
        image
    }
}

fn pair_mirror_images(rules: &Rules) -> Option<Vec<u8>> {
    let mut mirrors = vec![None; rules.pieces.len()];
    for (index, piece) in rules.pieces.iter().enumerate() {
        if mirrors[index].is_none() {
            let images = piece.shape.mirrored().rotations();
            let other = (index..mirrors.len()).find(|&other| {
                mirrors[other].is_none() && images.contains(&rules.pieces[other].shape)
            })?;
            (mirrors[index], mirrors[other]) = (Some(other as u8), Some(index as u8));
        }
    }
    mirrors.into_iter().collect()
}
