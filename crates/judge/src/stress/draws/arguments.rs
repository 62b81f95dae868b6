//! Treats the numbers among a generator's arguments as draws, so that they are lowered like any other.

use crate::stress::draws::tape::Draw;

/// Splits `100` or `--n=100`. A number stays at least 1: few generators are written for 0.
fn split(word: &str) -> Option<(&str, u64)> {
    let (name, digits) = word.split_at(word.rfind('=').map_or(0, |sign| sign + 1));
    let number = digits.parse::<u64>().ok().filter(|&number| number > 1)?;
    (number.to_string() == digits).then_some((name, number))
}

/// Even, since the sites that hooks report are all odd.
fn site(word: usize) -> u64 {
    2 * word as u64 + 2
}

pub(crate) fn is_argument(draw: &Draw) -> bool {
    draw.site.is_multiple_of(2)
}

pub(crate) fn as_draws(arguments: &[String]) -> Vec<Draw> {
    let draw = |(index, word): (usize, &String)| {
        let most = split(word)?.1 - 1;
        Some(Draw { site: site(index), most, value: most })
    };
    arguments.iter().enumerate().filter_map(draw).collect()
}

/// The draws of the arguments' numbers, each with the first value that `draws` has for it.
pub(crate) fn chosen(arguments: &[String], draws: &[Draw]) -> Vec<Draw> {
    let choose = |own: Draw| {
        let given = draws.iter().find(|draw| draw.site == own.site);
        Draw { value: given.map_or(own.value, |draw| draw.value.min(own.most)), ..own }
    };
    as_draws(arguments).into_iter().map(choose).collect()
}

pub(crate) fn lowered(arguments: &[String], draws: &[Draw]) -> Vec<String> {
    let numbers = chosen(arguments, draws);
    let lower = |(index, word): (usize, &String)| {
        let draw = numbers.iter().find(|draw| draw.site == site(index));
        let lowered = || Some(format!("{}{}", split(word)?.0, draw?.value + 1));
        lowered().unwrap_or(word.clone())
    };
    arguments.iter().enumerate().map(lower).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_numbers_are_lowered_and_never_below_one() {
        let arguments = ["200", "--n=50", "-5", "007", "0", "0.5", "+3", "v2"].map(String::from);
        let least: Vec<_> =
            as_draws(&arguments).into_iter().map(|draw| Draw { value: 0, ..draw }).collect();
        assert_eq!(
            lowered(&arguments, &least),
            ["1", "--n=1", "-5", "007", "0", "0.5", "+3", "v2"]
        );
        assert_eq!(lowered(&arguments, &[]), arguments);
    }
}
