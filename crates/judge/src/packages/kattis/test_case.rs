//! How one test of `generators.yaml` is made.

use gridproof_formats::wording::quoted;
use serde_norway::Value;

use crate::error::Result;
use crate::languages::Constants;
use crate::packages::yaml::{Yaml, lacking, text_of, unexpected};

/// The files of a test that judging reads.
pub(super) const EXTENSIONS: [&str; 3] = ["in", "ans", "yaml"];
/// A test's own keys: those that make it, those for a statement, and those for a check of the package itself.
const KEYS: [&[&str]; 3] = [
    &["generate", "copy", "count", "in", "ans", "yaml"],
    &["in.statement", "ans.statement", "in.download", "ans.download", "out", "interaction"],
    &["match", "hint", "desc", "visualizer"],
];
const INHERITED_KEYS: [&str; 3] = ["solution", "random_salt", "retries"];
const SEEDS: u32 = 1 << 31;
const MOST_RETRIES: f64 = 10_000.0;

#[derive(Default)]
pub(super) struct TestCase {
    pub(super) command: Option<Command>,
    /// The test to copy: a path in `generators/`, without an extension.
    pub(super) copied: Option<String>,
    /// The files whose text is given in full, each with its extension.
    pub(super) texts: Vec<(&'static str, String)>,
    /// The program that makes its answer.
    pub(super) solution: Option<String>,
    /// It is shown in the statement, and has no input to judge.
    pub(super) is_for_show: bool,
}

pub(super) struct Command {
    pub(super) generator: String,
    arguments: Vec<String>,
    seed: u32,
    pub(super) tries: u32,
}

/// Whether an entry under `data` is a test, rather than a group.
pub(super) fn is_case(value: &Value) -> bool {
    let is_own = |key: String| key != "visualizer" && KEYS.concat().contains(&key.as_str());
    value.as_mapping().is_none_or(|keys| keys.keys().map(text_of).any(is_own))
}

/// Refuses a key that is neither one of `known` nor handed down from group to test.
pub(super) fn check_keys(own: &Yaml, known: &[&str]) -> Result<()> {
    let is_known = |key: &str| known.contains(&key) || INHERITED_KEYS.contains(&key);
    match own.pairs().find(|(key, value)| !is_known(key) && !value.is_null()) {
        Some((key, _)) => Err(lacking(format_args!("the key {}", quoted(&key)))),
        None => Ok(()),
    }
}

pub(super) fn handed_down(inherited: &Yaml, own: &Yaml) -> Yaml {
    let mut settings = inherited.under(own);
    settings.0.retain(|key, _| INHERITED_KEYS.contains(&text_of(key).as_str()));
    settings
}

impl TestCase {
    pub(super) fn read(
        value: &Value,
        count: Option<i64>,
        inherited: &Yaml,
        constants: &Constants,
    ) -> Result<Self> {
        let only = |key: &str, text: &str| [(key.into(), text.into())].into_iter().collect();
        let own = Yaml(match value {
            Value::Null => return Ok(Self::default()),
            Value::Mapping(keys) => keys.clone(),
            Value::String(text) => match text.strip_suffix(".in") {
                Some(stem) => only("copy", stem),
                None => only("generate", text),
            },
            other => return Err(unexpected("a test", &text_of(other), "a command, or keys")),
        });
        check_keys(&own, &KEYS.concat())?;
        let settings = handed_down(inherited, &own);
        let mut texts = Vec::new();
        for extension in EXTENSIONS {
            let mut text = match own.get(extension) {
                None => continue,
                Some(Value::String(text)) => text.clone(),
                Some(keys @ Value::Mapping(_)) if extension == "yaml" => text_of(keys),
                // The YAML parser has dropped a number's spelling, such as the zeros of 007.
                Some(other) => return Err(unexpected(extension, &text_of(other), "quoted text")),
            };
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            texts.push((extension, text));
        }
        let command = own.text("generate").map(|line| constants.fill_in(&line));
        let has_any = |keys: &[&str]| keys.iter().any(|key| own.get(key).is_some());
        Ok(Self {
            command: command.map(|line| Command::read(line, count, &settings)).transpose()?,
            copied: own.text("copy"),
            texts,
            solution: settings.text("solution"),
            is_for_show: has_any(&["in.statement", "in.download", "interaction"])
                && !has_any(&["generate", "copy", "in"]),
        })
    }
}

impl Command {
    fn read(mut line: String, count: Option<i64>, settings: &Yaml) -> Result<Self> {
        let mut salt = settings.text("random_salt").unwrap_or_default();
        if let Some(count) = count {
            line = line.replace("{count}", &count.to_string());
            if count != 1 {
                salt += &format!(":{}", i128::from(count) - 1);
            }
        }
        // The seed that BAPCtools derives, so that the tests are those of the package's author.
        let hash = hmac_sha512::Hash::hash(salt + line.trim());
        let seed = hash.iter().fold(0u32, |seed, &byte| seed << 8 | u32::from(byte)) % SEEDS;
        // A # starts no comment here, so it is hidden from the splitter.
        let words = shlex::split(&line.replace('#', "\0")).unwrap_or_default();
        let mut words = words.iter().map(|word| word.replace('\0', "#"));
        let generator = words.next().ok_or_else(|| unexpected("generate", &line, "a command"))?;
        let tries = settings.positive("retries")?.unwrap_or(1.0).clamp(1.0, MOST_RETRIES) as u32;
        Ok(Self { generator, arguments: words.collect(), seed, tries })
    }

    /// Each further try takes the next seed.
    pub(super) fn arguments(&self, name: &str, retry: u32) -> Vec<String> {
        let seed = (self.seed + retry) % SEEDS;
        self.arguments.iter().map(|word| with_seed(&word.replace("{name}", name), seed)).collect()
    }
}

/// Fills in `{seed}` and `{seed:7}`.
fn with_seed(word: &str, seed: u32) -> String {
    let mut pieces = word.split("{seed");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let number = piece.strip_prefix(':');
        let rest =
            number.map_or(piece, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        match rest.strip_prefix('}').filter(|_| number != Some(rest)) {
            Some(rest) => format!("{text}{seed}{rest}"),
            None => format!("{text}{{seed{piece}"),
        }
    })
}
