//! A solution's file: its language, its encoding, and the names that its code uses.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use gridproof_formats::input::decoded;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::files::files_under;
use crate::language::Language;

const LONGEST_SOURCE: u64 = 16 << 20;
const JAVA_TYPES: [&str; 4] = ["class", "enum", "interface", "record"];

/// The language that a name's extension stands for.
pub(crate) fn language_by_name(path: &Path) -> Option<Language> {
    let extension = path.extension()?.to_string_lossy();
    Some(match extension.to_lowercase().as_str() {
        "c" if extension == "c" => Language::C,
        "c" | "cpp" | "cc" | "cxx" | "c++" | "cp" => Language::Cpp,
        "rs" => Language::Rust,
        "py" | "py3" => Language::Python,
        "java" => Language::Java,
        "pas" | "pp" | "dpr" | "lpr" => Language::Pascal,
        _ => return None,
    })
}

/// Of a file, or of a folder that is one program.
pub(crate) fn language_of(path: &Path) -> Result<Language, JudgeError> {
    let metadata = fs::metadata(path).map_err(unreadable)?;
    let found = if !metadata.is_dir() {
        language_by_name(path).or(is_executable(path).then_some(Language::Executable))
    } else if path.join("build").is_file() || path.join("run").is_file() {
        Some(Language::Executable)
    } else {
        let used: Vec<_> =
            files_under(path)?.iter().filter_map(|file| language_by_name(file)).collect();
        // C may stand beside C++.
        let rank = |language: &&Language| {
            (**language != Language::C, used.iter().filter(|other| other == language).count())
        };
        used.iter().max_by_key(rank).copied()
    };
    found.ok_or_else(|| {
        let expected = "a .c, .cpp, .rs, .py, .java or .pas file, or an executable; --language overrides the name";
        JudgeError::Refused(format!("found an unknown kind of file, expected {expected}"))
    })
}

/// A source is read more than once, so one that comes through a pipe is saved first.
pub(crate) fn rereadable(path: &Path, context: Context) -> Result<PathBuf, JudgeError> {
    if path.is_file() || path.is_dir() {
        return Ok(path.to_owned());
    }
    let mut source = File::open(path).map_err(unreadable)?.take(LONGEST_SOURCE + 1);
    let copy = context.scratch()?.keep().join(path.file_name().unwrap_or_default());
    std::io::copy(&mut source, &mut File::create(&copy)?)?;
    Ok(copy)
}

pub(crate) fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

fn unreadable(error: std::io::Error) -> JudgeError {
    JudgeError::Refused(format!("can't read it: {error}"))
}

pub(crate) struct Source {
    /// In an encoding that the language's compiler takes.
    pub(crate) bytes: Vec<u8>,
    language: Language,
    /// Outside comments and strings, each with its depth in braces.
    names: Vec<(String, i32)>,
}

impl Source {
    pub(crate) fn read(path: &Path, language: Language) -> Result<Self, JudgeError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| decoded(file).take(LONGEST_SOURCE + 1).read_to_end(&mut bytes))
            .map_err(unreadable)?;
        if bytes.len() as u64 > LONGEST_SOURCE {
            return Err(JudgeError::Refused(
                "found more than 16 MiB, expected source code".to_owned(),
            ));
        }
        // These compilers reject a stray byte even in a comment. Python takes any that the file's `coding` line allows.
        let text = String::from_utf8_lossy(&bytes);
        let has_coding_line =
            text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding"));
        let names = names_in(&text, language);
        if matches!(language, Language::Rust | Language::Java)
            || language == Language::Python && !has_coding_line
        {
            bytes = text.into_owned().into_bytes();
        }
        // DOS editors end a file with Ctrl-Z.
        bytes.pop_if(|&mut last| last == 0x1A);
        Ok(Self { bytes, language, names })
    }

    pub(crate) fn uses(&self, name: &str) -> bool {
        self.names.iter().any(|(used, _)| {
            used == name || self.language == Language::Pascal && used.eq_ignore_ascii_case(name)
        })
    }

    /// The outermost public type of a Java file, which the file must be named after.
    pub(crate) fn public_class(&self) -> Option<&str> {
        let outermost =
            self.names.iter().filter(|(_, depth)| *depth == 0).map(|(name, _)| name.as_str());
        outermost
            .skip_while(|&name| name != "public")
            .skip_while(|name| !JAVA_TYPES.contains(name))
            .nth(1)
    }

    /// The outermost types of a Java file, in order.
    pub(crate) fn classes(&self) -> impl Iterator<Item = &str> {
        let declares =
            |pair: &&[(String, i32)]| pair[0].1 == 0 && JAVA_TYPES.contains(&pair[0].0.as_str());
        self.names.windows(2).filter(declares).map(|pair| pair[1].0.as_str())
    }
}

fn names_in(mut text: &str, language: Language) -> Vec<(String, i32)> {
    let skipped: &[(&str, &str)] = match language {
        Language::Python => &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")],
        Language::Pascal => &[("//", "\n"), ("{", "}"), ("(*", "*)")],
        _ => &[("//", "\n"), ("/*", "*/"), ("'\"'", ""), ("'\\\"'", ""), ("'{'", ""), ("'}'", "")],
    };
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (mut names, mut depth) = (Vec::new(), 0);
    while let Some(first) = text.chars().next() {
        if let Some((opening, closing)) =
            skipped.iter().find(|(opening, _)| text.starts_with(opening))
        {
            text = text[opening.len()..].split_once(closing).map_or("", |(_, rest)| rest);
        } else if first == '"'
            || first == '\'' && matches!(language, Language::Python | Language::Pascal)
        {
            // A string ends with its line at the latest, so one misread quote can't hide the rest.
            let mut escaped = false;
            let end = text[1..].find(|c| {
                let ends = c == '\n' || c == first && !escaped;
                escaped = c == '\\' && !escaped;
                ends
            });
            text = end.map_or("", |end| &text[end + 2..]);
        } else if is_in_name(first) {
            let name;
            (name, text) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
            names.push((name.to_owned(), depth));
        } else {
            depth += i32::from(first == '{') - i32::from(first == '}');
            text = &text[first.len_utf8()..];
        }
    }
    names
}
