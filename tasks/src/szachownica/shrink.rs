//! Finds the least side that fails, and then the smallest cells.

use gridproof_judge::{Probe, Result};

use super::generate::{random_case, telling_cases};
use super::input::Input;
use crate::random::Random;
use crate::search::first_failing;

pub(super) fn shrink(mut least: Input, probe: &mut dyn Probe) -> Result<()> {
    let model = least;
    // From a few tries for each side to many, so that a slow solution gets a good answer in its time too.
    let few = |n: u32| {
        model.squeezed_to(n).into_iter().chain(telling_cases(n).into_iter().take(1)).collect()
    };
    let many = |n: u32| if n == 3 { in_order(3).collect() } else { telling_cases(n) };
    let more = |n: u32| match n {
        3 => in_order(3).map(|Input { n, cuts: [a, b, c] }| Input { n, cuts: [c, b, a] }).collect(),
        5 => in_order(5).collect(),
        _ => {
            let mut random = Random::new(n.into());
            let parities = model.cuts.map(|cell| cell as u32 % 2);
            (0..20).map(|_| random_case(n, parities, &mut random)).collect()
        }
    };
    let batteries: [&dyn Fn(u32) -> Vec<Input>; 3] = [&few, &many, &more];
    for (round, battery) in batteries.into_iter().enumerate() {
        let found = first_failing(probe, (3..least.n).step_by(2).flat_map(battery))?;
        if found.is_some() || round == 0 {
            least = smallest_cells(found.unwrap_or(least), probe)?;
        }
    }
    Ok(())
}

fn smallest_cells(mut least: Input, probe: &mut dyn Probe) -> Result<Input> {
    /// So many triples are tried in order, which is all of them on the smallest board.
    const FIRST_TRIPLES: usize = 150;
    let rank = |input: &Input| {
        let mut sorted = input.cuts;
        sorted.sort_unstable();
        (sorted, input.cuts)
    };
    let earlier =
        in_order(least.n).take(FIRST_TRIPLES).take_while(|input| rank(input) < rank(&least));
    if let Some(first) = first_failing(probe, earlier)? {
        return Ok(first);
    }
    loop {
        let (n, current) = (u64::from(least.n), least);
        let lowered = (0..3).flat_map(|index| {
            let cell = current.cuts[index];
            let mut lower: Vec<u64> = (1..=6)
                .chain([cell / 4 * 2 + cell % 2])
                .chain([2 * n, n, 2, 1].map(|step| cell.saturating_sub(step)))
                .collect();
            lower.retain(|lower| (1..cell).contains(lower) && !current.cuts.contains(lower));
            lower.into_iter().map(move |lower| Input {
                cuts: current.cuts.map(|other| if other == cell { lower } else { other }),
                ..current
            })
        });
        let Some(smaller) = first_failing(probe, lowered)? else { return Ok(least) };
        least = smaller;
    }
}

/// Every ascending triple, in dictionary order.
fn in_order(n: u32) -> impl Iterator<Item = Input> {
    let last = u64::from(n).pow(2);
    (1..=last).flat_map(move |a| {
        (a + 1..=last).flat_map(move |b| (b + 1..=last).map(move |c| Input { n, cuts: [a, b, c] }))
    })
}

impl Input {
    /// The cuts on a smaller board, with their colours and, where there is room, their distances from the
    /// nearest edges.
    fn squeezed_to(self, side: u32) -> Option<Self> {
        let (old, new) = (u64::from(self.n), u64::from(side));
        let line = |line: u64| {
            (line.saturating_sub(old - new)).max(line.min(new / 2 - (new / 2 + line) % 2))
        };
        let cuts @ [a, b, c] =
            self.cuts.map(|cell| line((cell - 1) / old) * new + line((cell - 1) % old) + 1);
        (a != b && b != c && a != c).then_some(Self { n: side, cuts })
    }
}
