//! Edits working copies of C and C++ sources, so that a hook learns each draw's range.

use std::ops::Range;

use crate::sorting::sorted_by;

/// Where the words, numbers, literals and signs of some code are. Comments and spaces are left out.
fn tokens(code: &[u8]) -> Vec<Range<usize>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(&first) = code.get(at) {
        let rest = &code[at..];
        let through = |end: &[u8]| {
            let found = rest[2..].windows(end.len()).position(|window| window == end);
            found.map_or(rest.len(), |found| 2 + found + end.len())
        };
        let (length, is_token) = match rest {
            [b'/', b'/', ..] => (through(b"\n"), false),
            [b'/', b'*', ..] => (through(b"*/"), false),
            [b'-', b'>', ..] | [b':', b':', ..] => (2, true),
            [b'"' | b'\'', ..] => {
                let mut end = 1;
                while rest.get(end).is_some_and(|&byte| byte != first && byte != b'\n') {
                    end += if rest[end] == b'\\' { 2 } else { 1 };
                }
                (rest.len().min(end + 1), true)
            }
            _ if is_in_word(first) => {
                let continues =
                    |byte: u8| is_in_word(byte) || first.is_ascii_digit() && b"'.".contains(&byte);
                (rest.iter().take_while(|&&byte| continues(byte)).count(), true)
            }
            _ => (1, !first.is_ascii_whitespace()),
        };
        tokens.extend(is_token.then_some(at..at + length));
        at += length;
    }
    tokens
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// How many tokens the operand at the start has, if it is of a plain kind.
fn operand_length(words: &[&[u8]]) -> Option<usize> {
    let (mut depth, mut wants_name) = (0u32, true);
    for (index, &word) in words.iter().enumerate() {
        let follows_cast = index > 0 && words[0] == b"(" && words[index - 1] == b")";
        match word {
            b"(" | b"[" => (depth, wants_name) = (depth + 1, false),
            b")" | b"]" if depth > 0 => depth -= 1,
            b";" | b"{" | b"#" if depth > 0 => return None,
            _ if depth > 0 => {}
            b"." | b"->" | b"::" => wants_name = true,
            _ if is_in_word(word[0]) && (wants_name || follows_cast) => wants_name = false,
            // Perhaps a template's arguments, or `n--`.
            b"<" if words[index - usize::from(index > 0)].ends_with(b"_cast") => return None,
            b"+" | b"-" if words.get(index + 1) == Some(&word) => return None,
            _ => return (!wants_name).then_some(index),
        }
    }
    None
}

/// Turns `rand() % n` into `rand() % GRIDPROOF_MODULUS(n)`, which has the same value.
pub(super) fn with_moduli_noted(code: &[u8]) -> Vec<u8> {
    let places = tokens(code);
    let words: Vec<&[u8]> = places.iter().map(|place| &code[place.clone()]).collect();
    let mut insertions = Vec::new();
    for (index, _) in words.iter().enumerate().filter(|(_, word)| **word == b"%") {
        let closers = words[..index].iter().rev().take_while(|word| **word == b")").count();
        let follows_call = closers > 0
            && matches!(words[..index - closers], [.., name, b"("] if name != b"size" && name != b"length");
        // A macro's body ends with its line.
        let line_end = code[places[index].end..].iter().take_while(|&&byte| byte != b'\n').count();
        let on_line =
            places[index + 1..].partition_point(|place| place.start < places[index].end + line_end);
        let line = [&words[index + 1..][..on_line], &[b";"]].concat();
        if let Some(length) = operand_length(&line).filter(|_| follows_call) {
            insertions.push((places[index + 1].start, "GRIDPROOF_MODULUS(".to_owned()));
            insertions.push((places[index + length].end, ")".to_owned()));
        }
    }
    with_insertions(code, insertions)
}

/// Opens each of testlib's basic random functions with a macro of `hooks/draws.h`.
pub(super) fn with_testlib_hooked(code: &[u8]) -> Vec<u8> {
    let places = tokens(code);
    let text = |place: &Range<usize>| str::from_utf8(&code[place.clone()]).unwrap_or_default();
    let words: Vec<&str> = places.iter().map(text).collect();
    let opening = |(index, place): (usize, &Range<usize>)| {
        let call = match words[..=index] {
            [.., "int", "next", "(", "int", n, ")", "{"]
            | [.., "long", "next", "(", "long", "long", n, ")", "{"] => format!("NEXT_BELOW({n})"),
            [.., "double", "next", "(", ")", "{"] => "NEXT_FRACTION()".to_owned(),
            [.., "void", "shuffle", "(", _, first, ",", _, last, ")", "{"] => {
                format!("SHUFFLE({first}, {last})")
            }
            [.., ">", "perm", "(", _, size, ",", _, first, ")", "{"] => {
                format!("PERM({size}, {first})")
            }
            _ => return None,
        };
        Some((place.end, format!(" GRIDPROOF_{call}")))
    };
    with_insertions(code, places.iter().enumerate().filter_map(opening).collect())
}

fn with_insertions(code: &[u8], insertions: Vec<(usize, String)>) -> Vec<u8> {
    let (mut edited, mut copied) = (Vec::new(), 0);
    for (place, text) in sorted_by(insertions, |insertion| insertion.0) {
        edited.extend([&code[copied..place], text.as_bytes()].concat());
        copied = place;
    }
    [&edited, &code[copied..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_modulus_of_a_call_is_wrapped_whole() {
        // The brackets « » show what is to be wrapped.
        for marked in [
            "x = rand() % «n» + 1;",
            "x = rng()%«(r - l + 1)»+l, y = abs((int)rng()) % «1'000»;",
            "s[rand() % «s.size()»], rand() % «(int)v[i]->k», rand() % «std::min(a, b)»",
            "rand() % «(rand() % «5» + 1)»",
            "#define R(n) rand() % «(n)»\nint f();",
            "printf(\"f() %d\", i % 2, v.size() % 2, '\"'); // rand() % 3\n/* rand() % 4 */",
            "rand() % n--; rand() % static_cast<int>(n); rand() % *p; f() %= 2; rand() %",
        ] {
            let edited = with_moduli_noted(marked.replace(['«', '»'], "").as_bytes());
            let expected = marked.replace('«', "GRIDPROOF_MODULUS(").replace('»', ")");
            assert_eq!(String::from_utf8(edited).unwrap(), expected);
        }
    }
}
