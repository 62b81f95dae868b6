//! A text as lines of words, and edits that leave its spacing alone.

use std::ops::Range;

pub struct Word {
    span: Range<usize>,
    line: usize,
    /// Only for an integer written the usual way: `007` is a string.
    pub number: Option<i64>,
}

pub struct Line {
    /// With the line's ending.
    span: Range<usize>,
    pub words: Range<usize>,
}

pub struct Document {
    text: String,
    pub words: Vec<Word>,
    pub lines: Vec<Line>,
}

impl Document {
    pub fn new(text: &str) -> Self {
        let (mut words, mut lines, mut start) = (Vec::new(), Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            let (first, mut at) = (words.len(), start);
            for word in line.split(|c: char| c.is_ascii_whitespace()) {
                if !word.is_empty() {
                    let is_padded =
                        word != "0" && word.trim_start_matches('-').starts_with(['0', '+']);
                    let number = word.parse().ok().filter(|_| !is_padded);
                    words.push(Word { span: at..at + word.len(), line: lines.len(), number });
                }
                at += word.len() + 1;
            }
            lines.push(Line { span: start..start + line.len(), words: first..words.len() });
            start += line.len();
        }
        Self { text: text.to_owned(), words, lines }
    }

    pub fn span(&self, word: usize) -> Range<usize> {
        self.words[word].span.clone()
    }

    pub fn number(&self, word: usize) -> Option<i64> {
        self.words[word].number
    }

    pub fn spelling(&self, word: usize) -> &str {
        &self.text[self.span(word)]
    }

    /// The word's value, if it could count something.
    pub fn count(&self, word: usize) -> Option<usize> {
        usize::try_from(self.words[word].number?).ok().filter(|&count| count < 1 << 30)
    }

    /// The word's length, if it is ASCII. Other words' characters are never deleted one by one.
    pub fn letters(&self, word: usize) -> usize {
        Some(self.spelling(word)).filter(|word| word.is_ascii()).map_or(0, str::len)
    }

    pub fn words_of(&self, line: usize) -> Range<usize> {
        self.lines[line].words.clone()
    }

    /// The words of some lines, of which there is at least one.
    pub fn words_in(&self, lines: &Range<usize>) -> Range<usize> {
        self.lines[lines.start].words.start..self.lines[lines.end - 1].words.end
    }

    pub fn width(&self, line: usize) -> usize {
        self.lines[line].words.len()
    }

    /// Whether the line is `k` and then `k` words.
    pub fn counts_itself(&self, line: usize) -> bool {
        let words = self.words_of(line);
        !words.is_empty() && self.count(words.start) == Some(words.len() - 1)
    }
}

/// Changes to a document.
pub struct Edit<'a> {
    document: &'a Document,
    pub numbers: Vec<Option<i64>>,
    pub deleted_lines: Vec<bool>,
    pub deleted_words: Vec<bool>,
    deleted_bytes: Vec<bool>,
}

impl<'a> Edit<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            numbers: document.words.iter().map(|word| word.number).collect(),
            deleted_lines: vec![false; document.lines.len()],
            deleted_words: vec![false; document.words.len()],
            deleted_bytes: vec![false; document.text.len()],
        }
    }

    pub fn keeps(&self, word: usize) -> bool {
        !self.deleted_words[word] && !self.deleted_lines[self.document.words[word].line]
    }

    pub fn delete_letters(&mut self, word: usize, deleted: &[bool]) {
        self.deleted_bytes[self.document.span(word)].copy_from_slice(deleted);
    }

    pub fn text(&self) -> String {
        let Document { text, words, lines } = self.document;
        let mut result = String::with_capacity(text.len());
        for (line, _) in lines.iter().zip(&self.deleted_lines).filter(|(_, deleted)| !**deleted) {
            let (mut gap_start, mut is_first) = (line.span.start, true);
            for index in line.words.clone() {
                let span = words[index].span.clone();
                let is_kept = !self.deleted_words[index];
                if index == line.words.start || (is_kept && !is_first) {
                    result += &text[gap_start..span.start];
                }
                gap_start = span.end;
                if is_kept {
                    is_first = false;
                    self.write_word(index, &mut result);
                }
            }
            result += &text[gap_start..line.span.end];
        }
        if !text.ends_with('\n') && self.deleted_lines.last() == Some(&true) {
            let rest = result.strip_suffix("\r\n").or(result.strip_suffix('\n'));
            result.truncate(rest.map_or(0, str::len));
        }
        result
    }

    fn write_word(&self, index: usize, result: &mut String) {
        let word = &self.document.words[index];
        match self.numbers[index] {
            Some(number) if word.number != Some(number) => *result += &number.to_string(),
            _ => {
                let letters = self.document.spelling(index).char_indices();
                let kept = letters.filter(|(at, _)| !self.deleted_bytes[word.span.start + at]);
                result.extend(kept.map(|(_, letter)| letter));
            }
        }
    }
}
