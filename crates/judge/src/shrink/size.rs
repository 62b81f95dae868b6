//! Which of two inputs is the smaller.

/// The order in which inputs count as smaller: fewer elements, then shorter, then smaller numbers,
/// then earlier characters. An element is a number, or a character of any other word.
pub fn size_of_input(input: &str) -> impl Ord + use<> {
    let (mut elements, mut sum) = (0, 0u128);
    for word in input.split_ascii_whitespace() {
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        elements += if is_number { 1 } else { word.len() };
        sum += u128::from(digits.parse::<u64>().unwrap_or(0));
    }
    (elements, input.len(), sum, input.bytes().map(u64::from).sum::<u64>())
}
