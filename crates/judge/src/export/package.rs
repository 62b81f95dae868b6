//! A package, as files in memory.

use std::collections::HashSet;
use std::io::{self, Cursor, Write};

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

#[derive(Default)]
pub struct Package {
    /// Paths within the package, and contents.
    pub files: Vec<(String, String)>,
    /// The folder that holds them in a zip, if they aren't at its root.
    pub(super) folder_in_zip: Option<String>,
}

impl Package {
    /// A zip whose bytes are the same in every run.
    pub fn zipped(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        // On large tables of numbers, higher levels take several times as long and save little.
        let options = SimpleFileOptions::DEFAULT.compression_level(Some(2));
        let mut listed = HashSet::new();
        for (path, content) in &self.files {
            let mut path = path.clone();
            if let Some(top) = &self.folder_in_zip {
                path = format!("{top}/{path}");
                // An importer may look for the folders' own entries.
                for (end, _) in path.match_indices('/') {
                    if listed.insert(path[..end].to_owned()) {
                        zip.add_directory(&path[..end], SimpleFileOptions::DEFAULT)?;
                    }
                }
            }
            zip.start_file(path, options)?;
            zip.write_all(content.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub(super) fn add(&mut self, path: impl Into<String>, content: impl Into<String>) {
        self.files.push((path.into(), content.into()));
    }

    pub(super) fn add_yaml(&mut self, path: &str, content: Value) {
        self.add(path, serde_norway::to_string(&yaml(content)).expect("JSON's values are YAML"));
    }
}

/// A key that is a number, such as a group's, is written as one.
fn yaml(json: Value) -> serde_norway::Value {
    let Value::Object(pairs) = json else {
        return serde_norway::to_value(json).unwrap_or_default();
    };
    let key = |key: String| key.parse::<u64>().map_or(key.into(), Into::into);
    serde_norway::Value::Mapping(pairs.into_iter().map(|(k, v)| (key(k), yaml(v))).collect())
}
