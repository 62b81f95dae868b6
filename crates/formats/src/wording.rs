//! Small pieces of messages.

/// "1 row", "2 rows".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// "4 columns by 1 row".
pub fn dimensions([width, height]: [usize; 2]) -> String {
    let columns = counted(width as u64, "column", "columns");
    format!("{columns} by {}", counted(height as u64, "row", "rows"))
}

/// Text from outside, with nothing that a terminal would obey.
pub fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}")
}

/// A path for a message.
pub fn printable(path: &std::path::Path) -> String {
    harmless(&path.to_string_lossy())
}

/// The user's text, quoted for a message: cut short, and with nothing that a terminal would obey.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    if text.chars().any(|c| c.is_control() && !c.is_whitespace()) {
        return "binary data".to_owned();
    }
    let shown: String = text.chars().take(SHOWN).collect();
    format!("\"{}{}\"", shown.escape_debug(), if shown.len() < text.len() { "…" } else { "" })
}

/// "; did you mean …?" if one of `known` is close to `word`, else nothing.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let distance =
        |name: &str| strsim::damerau_levenshtein(&word.to_uppercase(), &name.to_uppercase());
    let close = known
        .into_iter()
        .filter(|name| distance(name) <= name.len() / 3)
        .min_by_key(|name| distance(name));
    close.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
}

/// What one piece on a lattice is called, and what several are.
pub fn piece_words(lattice: gridproof_core::domino::Lattice) -> [&'static str; 2] {
    if lattice.is_triangular() { ["lozenge", "lozenges"] } else { ["domino", "dominoes"] }
}

/// Only none is 0.00%, and only all is 100.00%.
pub fn percentage(count: u64, all: u64) -> String {
    let rounded = (20_000 * count + all) / (2 * all);
    let hundredths = rounded.clamp(count.min(1), 10_000 - (all - count).min(1));
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}
