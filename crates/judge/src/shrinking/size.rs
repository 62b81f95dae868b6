//! Which of two inputs is the smaller.

/// The order in which inputs count as smaller: fewer elements, then shorter, then smaller numbers,
/// then plainer characters. An element is a word of digits, or a character of any other word.
pub type Size = (usize, usize, u128, u64);

pub fn size_of_input(input: &str) -> Size {
    let (mut elements, mut sum) = (0, 0);
    for word in input.split_ascii_whitespace() {
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        elements += if is_number { 1 } else { word.len() };
        sum += u128::from(digits.parse::<u64>().unwrap_or(0));
    }
    // A dot is the empty cell of a grid.
    let ink = input.bytes().filter(|&byte| byte != b'.').map(u64::from).sum();
    (elements, input.len(), sum, ink)
}
