//! A program's source files: their language, their bytes, and the names that they use.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::error::{Result, refused, unreadable};
use crate::files::{authored_files_under, read_decoded};
use crate::language::Language;

const LONGEST_SOURCE: u64 = 16 << 20;
const JAVA_TYPES: [&str; 4] = ["class", "enum", "interface", "record"];

/// A program as its author gave it. It is read only once, since it may come through a pipe.
#[derive(Clone)]
pub(crate) struct Code {
    /// A source, an executable, or a folder that is one program.
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    /// None for an executable.
    pub(crate) sources: Vec<Source>,
    /// In a class, the pupil's own file or folder, as a canonical path. Nothing else is brought along.
    pub(crate) own: Option<PathBuf>,
}

impl Code {
    /// Without a language, the files' names tell it.
    pub(crate) fn read(path: &Path, language: Option<Language>) -> Result<Self> {
        let is_folder = fs::metadata(path).map_err(unreadable)?.is_dir();
        let language = language.map_or_else(|| language_of(path), Ok)?;
        let mut paths = if is_folder { authored_files_under(path)? } else { vec![path.to_owned()] };
        paths.retain(|file| {
            language != Language::Executable
                && (!is_folder || Language::of_name(file) == Some(language))
        });
        let sources = paths.into_iter().map(|file| Source::read(file, language));
        let sources = sources.collect::<Result<_>>()?;
        Ok(Self { path: path.to_owned(), language, sources, own: None })
    }

    /// The folder that it lies in, where its headers and modules are.
    pub(crate) fn home(&self) -> std::io::Result<PathBuf> {
        Ok(std::path::absolute(&self.path)?.with_file_name(""))
    }
}

/// Of a file, or of a folder that is one program.
pub(crate) fn language_of(path: &Path) -> Result<Language> {
    let found = if !path.is_dir() {
        Language::of_name(path).or(can_start(path).then_some(Language::Executable))
    } else if path.join("build").is_file() || path.join("run").is_file() {
        Some(Language::Executable)
    } else {
        let used: Vec<_> =
            authored_files_under(path)?.iter().filter_map(|file| Language::of_name(file)).collect();
        // C may stand beside C++.
        let rank = |language: &&Language| {
            (**language != Language::C, used.iter().filter(|other| other == language).count())
        };
        used.iter().max_by_key(rank).copied()
    };
    found.ok_or_else(|| {
        let expected = "a .c, .cpp, .rs, .py, .java or .pas file, or an executable; --language overrides the name";
        refused!("found an unknown kind of file, expected {expected}")
    })
}

/// On some disks every file counts as executable, so the first bytes must say so too.
fn can_start(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
        && (first_bytes(path) == *b"#!" || is_machine_code(path))
}

/// ELF, or Mach-O for one processor or several.
pub(super) fn is_machine_code(path: &Path) -> bool {
    [b"\x7fE", b"\xcf\xfa", b"\xca\xfe"].contains(&&first_bytes(path))
        && path.extension().is_none_or(|extension| extension != "class")
}

fn first_bytes(path: &Path) -> [u8; 2] {
    let mut start = [0; 2];
    let _ = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    start
}

#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// As they are in the file, but for a byte-order mark. UTF-16, which no compiler takes, is UTF-8 here.
    pub(crate) bytes: Vec<u8>,
    language: Language,
    /// Its identifiers and keywords, each with its depth in braces.
    names: Vec<(String, i32)>,
}

impl Source {
    pub(crate) fn read(path: PathBuf, language: Language) -> Result<Self> {
        let bytes = read_decoded(&path, LONGEST_SOURCE).map_err(unreadable)?;
        let bytes =
            bytes.ok_or_else(|| refused!("found more than 16 MiB, expected source code"))?;
        let names = names_in(&String::from_utf8_lossy(&bytes), language);
        Ok(Self { path, bytes, language, names })
    }

    pub(crate) fn uses(&self, name: &str) -> bool {
        self.names.iter().any(|(used, _)| {
            used == name || self.language == Language::Pascal && used.eq_ignore_ascii_case(name)
        })
    }

    /// The outermost public type of a Java file, which the file must be named after.
    pub(crate) fn public_class(&self) -> Option<&str> {
        let outermost = self.names.iter().filter(|(_, depth)| *depth == 0).map(|it| it.0.as_str());
        let public = outermost.skip_while(|&name| name != "public");
        public.skip_while(|name| !JAVA_TYPES.contains(name)).nth(1)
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
        if let Some((opening, closing)) = skipped.iter().find(|pair| text.starts_with(pair.0)) {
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
