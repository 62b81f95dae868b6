//! A task's statement and examples, as text that stands alone in a terminal.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use gridproof_formats::wording::{harmless, printable};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};
use serde::Serialize;

use crate::error::{Result, refused};
use crate::files::package_root::package_root;
use crate::files::{entries, name_of, read_decoded};
use crate::task::Task;

/// For a package's statement and examples together.
const MOST_BYTES: u64 = 16 << 20;

/// None of its text holds anything that a terminal would obey.
#[derive(Serialize)]
pub struct Statement {
    #[serde(rename = "statement")]
    text: String,
    examples: Vec<Example>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Example {
    Files { input: String, output: Option<String> },
    Dialogue { interaction: String },
}

impl Statement {
    /// With lines of at most `width` columns, but for drawings and examples.
    pub fn of_task(task: &dyn Task, width: usize) -> Self {
        let materials = &task.contest().materials;
        let markdown = materials.statement.replace("in [examples/](examples/)", "at the end");
        let examples = materials.examples.iter().map(|&(input, output)| Example::Files {
            input: input.to_owned(),
            output: Some(output.to_owned()),
        });
        Self { text: typeset(&markdown, width), examples: examples.collect() }
    }

    /// Of a Kattis or Sinol package's folder or archive. An archive is unpacked under `work`.
    pub fn of_package(path: &Path, work: &Path, notices: &mut Vec<String>) -> Result<Self> {
        let mut package = Package { root: package_root(path, work)?, room: MOST_BYTES, notices };
        let file = package.statement_file();
        let text = match &file {
            Some(file) if file.ends_with(".pdf") => {
                format!("The statement is the package's file {}.\n", harmless(file))
            }
            Some(file) => package.read(file)?,
            None => String::new(),
        };
        let mut examples = package.kattis_examples()?;
        examples.extend(package.sinol_examples()?);
        if file.is_none() {
            let lack = "found no statement in statement/, problem_statement/ or doc/";
            if examples.is_empty() {
                return Err(refused!("{lack}, and no example"));
            }
            notices.push(lack.to_owned());
        }
        Ok(Self { text, examples })
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)?;
        let mut gap = if self.text.is_empty() { "" } else { "\n" };
        for (example, number) in self.examples.iter().zip(1..) {
            write!(out, "{gap}Example {number}, ")?;
            gap = "\n";
            match example {
                Example::Files { input, output } => {
                    write!(out, "input:\n{input}")?;
                    if let Some(output) = output {
                        write!(out, "\nExample {number}, output:\n{output}")?;
                    }
                }
                Example::Dialogue { interaction } => {
                    writeln!(out, "with < before what is read and > before what is written:")?;
                    out.write_str(interaction)?;
                }
            }
        }
        Ok(())
    }
}

/// Knows the Markdown of the built-in statements: headings, paragraphs, flat lists and code.
fn typeset(markdown: &str, width: usize) -> String {
    let wrapping = textwrap::Options::new(width).break_words(false);
    let bulleted = wrapping.clone().initial_indent("- ").subsequent_indent("  ");
    let (mut page, mut text) = (String::new(), String::new());
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) => text += &words,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::SoftBreak => text.push(' '),
            Event::Start(
                Tag::Heading { .. } | Tag::Paragraph | Tag::CodeBlock(_) | Tag::List(_),
            ) if !page.is_empty() => page.push('\n'),
            Event::End(block) => {
                let lines = match block {
                    TagEnd::Heading(level) => {
                        let rule = if level == HeadingLevel::H1 { "=" } else { "-" };
                        format!("{text}\n{}", rule.repeat(text.chars().count()))
                    }
                    TagEnd::Paragraph => textwrap::fill(&text, &wrapping),
                    TagEnd::Item => textwrap::fill(&text, &bulleted),
                    TagEnd::CodeBlock => textwrap::indent(text.trim_end(), "    "),
                    _ => continue,
                };
                page += &(lines + "\n");
                text.clear();
            }
            _ => {}
        }
    }
    page
}

struct Package<'a> {
    root: PathBuf,
    /// How many more bytes may be read.
    room: u64,
    notices: &'a mut Vec<String>,
}

impl Package<'_> {
    /// Text before PDF, then English before other languages, then the plainest markup.
    fn statement_file(&self) -> Option<String> {
        let rank = |folder: &str, name: &str| {
            let (stem, extension) = name.rsplit_once('.')?;
            let markup =
                ["txt", "md", "tex", "html", "pdf"].iter().position(|&x| x == extension)?;
            let language = match folder {
                "doc" => stem.rsplit_once("zad")?.1,
                // DOMjudge keeps it at the root.
                "." => (stem == "problem").then_some("")?,
                _ => stem.strip_prefix("problem")?,
            };
            let language = language.split(['.', '-', '_']).find(|part| !part.is_empty());
            let order = (extension == "pdf", language != Some("en"), language.is_some(), markup);
            Some((order, format!("{folder}/{name}")))
        };
        let ranked =
            ["statement", "problem_statement", "doc", "."].into_iter().flat_map(|folder| {
                self.files_in(folder).into_iter().filter_map(move |name| rank(folder, &name))
            });
        ranked.min().map(|(_, file)| file)
    }

    fn kattis_examples(&mut self) -> Result<Vec<Example>> {
        let names = self.files_in("data/sample");
        let endings = [".in", ".in.statement", ".interaction"];
        let stems =
            names.iter().filter_map(|name| endings.iter().find_map(|x| name.strip_suffix(x)));
        let example = |stem: String| {
            let mut first_of = |endings: &[&str]| {
                let mut files = endings.iter().map(|ending| format!("{stem}.{ending}"));
                let file = files.find(|file| names.contains(file));
                file.map(|file| self.read(&format!("data/sample/{file}"))).transpose()
            };
            Ok(match first_of(&["interaction"])? {
                Some(interaction) => Example::Dialogue { interaction },
                None => Example::Files {
                    input: first_of(&["in.statement", "in"])?.unwrap_or_default(),
                    output: first_of(&["ans.statement", "out", "ans"])?,
                },
            })
        };
        BTreeSet::from_iter(stems.map(String::from)).into_iter().map(example).collect()
    }

    /// The tests of group 0, such as `abc0.in` and `abc0b.in`.
    fn sinol_examples(&mut self) -> Result<Vec<Example>> {
        let (inputs, outputs) = (self.files_in("in"), self.files_in("out"));
        let stems = inputs.iter().filter_map(|name| name.strip_suffix(".in")).filter(|stem| {
            stem.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty()) == Some("0")
        });
        let example = |stem| {
            let output = outputs.get(&format!("{stem}.out"));
            Ok(Example::Files {
                input: self.read(&format!("in/{stem}.in"))?,
                output: output.map(|name| self.read(&format!("out/{name}"))).transpose()?,
            })
        };
        stems.map(example).collect()
    }

    /// Only ordinary files: reading a pipe could block.
    fn files_in(&self, folder: &str) -> BTreeSet<String> {
        let paths = entries(&self.root.join(folder));
        paths.iter().filter(|path| path.is_file()).map(|path| name_of(path)).collect()
    }

    fn read(&mut self, file: &str) -> Result<String> {
        let name = printable(Path::new(file));
        let bytes = read_decoded(&self.root.join(file), self.room)
            .map_err(|error| refused!("can't read {name}: {error}"))?;
        let bytes = bytes.ok_or_else(|| {
            refused!("with {name}, the statement and examples are over {} MiB", MOST_BYTES >> 20)
        })?;
        self.room -= bytes.len() as u64;
        if str::from_utf8(&bytes).is_err() {
            self.notices.push(format!("{name} is not in UTF-8; some letters show as \u{FFFD}"));
        }
        Ok(String::from_utf8_lossy(&bytes).lines().map(|line| harmless(line) + "\n").collect())
    }
}
