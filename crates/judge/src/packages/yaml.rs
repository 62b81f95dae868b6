//! A package's YAML files, whose values are written in many ways.

use std::fmt::Display;
use std::path::Path;

use gridproof_formats::wording::{harmless, quoted, suggestion};
use serde_norway::{Mapping, Value};

use crate::error::{JudgeError, Result, refused};
use crate::files::{name_of, read_decoded};
use crate::grading::compare::decimal;
use crate::languages::Constants;

const LONGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Default)]
pub(super) struct Yaml(pub(super) Mapping);

/// The error for a feature that the package has, and the judge doesn't.
pub(super) fn lacking(feature: impl Display) -> JudgeError {
    refused!("the package uses {feature}, which this judge doesn't support")
}

/// Keys that only describe a problem, in any format.
const DESCRIPTIVE: &str = "name title author authors credits source source_url license rights_owner uuid \
    version keywords tags difficulty description comment embargo_until";

pub(super) fn unexpected(key: &str, found: &str, expected: &str) -> JudgeError {
    refused!("found {} for {key}, expected {expected}", quoted(found))
}

impl Yaml {
    /// A file that isn't there sets nothing.
    pub(super) fn read(path: &Path) -> Result<Self> {
        Self::read_with(path, &Constants::default())
    }

    pub(super) fn read_with(path: &Path, constants: &Constants) -> Result<Self> {
        if !path.is_file() {
            return Ok(Self::default());
        }
        let name = name_of(path);
        let invalid = |error: &dyn Display| refused!("{}", harmless(&format!("{name}: {error}")));
        let bytes = read_decoded(path, LONGEST_FILE).map_err(|error| invalid(&error))?;
        let bytes = bytes.ok_or_else(|| invalid(&"found more than 16 MiB"))?;
        let text = constants.fill_in(&String::from_utf8_lossy(&bytes));
        let mut value: Value = serde_norway::from_str(&text).map_err(|error| invalid(&error))?;
        value.apply_merge().map_err(|error| invalid(&error))?;
        match value {
            Value::Null => Ok(Self::default()),
            Value::Mapping(mapping) => Ok(Self(mapping)),
            _ => Err(invalid(&"expected keys and values")),
        }
    }

    /// Also finds a key that is written as a number. A null counts as absent.
    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.pairs().find(|(own, value)| own == key && !value.is_null()).map(|pair| pair.1)
    }

    pub(super) fn section(&self, key: &str) -> Self {
        self.get(key).map(Self::of).unwrap_or_default()
    }

    /// The same, for a key that can hold nothing else.
    pub(super) fn table(&self, key: &str) -> Result<Self> {
        match self.get(key) {
            Some(value) if !value.is_mapping() => {
                Err(unexpected(key, &text_of(value), "keys and values"))
            }
            _ => Ok(self.section(key)),
        }
    }

    /// Refuses a key that isn't among these words, as it could change a verdict. A word may end in `*`.
    pub(super) fn allow_only(&self, known: &str) -> Result<()> {
        let words = || known.split_whitespace().chain(DESCRIPTIVE.split_whitespace());
        let is_known = |key: &str| {
            words().any(|word| {
                word.strip_suffix('*').map_or(word == key, |start| key.starts_with(start))
            })
        };
        match self.pairs().find(|(key, value)| !value.is_null() && !is_known(key)) {
            Some((key, _)) => Err(refused!(
                "found the unknown setting \"{:.60}\", which could change a verdict{}",
                harmless(&key),
                suggestion(&key, words())
            )),
            None => Ok(()),
        }
    }

    /// Anything but keys and values sets nothing.
    pub(super) fn of(value: &Value) -> Self {
        Self(value.as_mapping().cloned().unwrap_or_default())
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (String, &Value)> {
        self.0.iter().map(|(key, value)| (text_of(key), value))
    }

    pub(super) fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(text_of)
    }

    pub(super) fn words(&self, key: &str) -> Vec<String> {
        self.get(key).map(words_of).unwrap_or_default()
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<f64>> {
        let parse = |text: String| {
            decimal(text.as_bytes()).ok_or_else(|| unexpected(key, &text, "a number"))
        };
        self.text(key).map(parse).transpose()
    }

    /// A number that can serve as a limit.
    pub(super) fn positive(&self, key: &str) -> Result<Option<f64>> {
        match self.number(key)? {
            Some(number) if number <= 0.0 || number > 1e9 => {
                Err(unexpected(key, &number.to_string(), "more than 0, and at most 1000000000"))
            }
            number => Ok(number),
        }
    }

    /// These settings, overridden by `other`.
    pub(super) fn under(&self, other: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(other.0.clone()).collect())
    }
}

pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        _ => serde_norway::to_string(value).unwrap_or_default().trim_end().to_owned(),
    }
}

/// The items of a list, or the words of anything else.
pub(super) fn words_of(value: &Value) -> Vec<String> {
    match value {
        Value::Sequence(items) => items.iter().map(text_of).collect(),
        _ => text_of(value).split_whitespace().map(String::from).collect(),
    }
}
