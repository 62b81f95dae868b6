//! A package, as files in memory.

use std::io::{self, Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

#[derive(Default)]
pub struct Package {
    /// Paths within the package, and contents.
    pub files: Vec<(String, String)>,
}

impl Package {
    /// The files at the root of a zip, whose bytes are the same in every run.
    pub fn zipped(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        // On large tables of numbers, higher levels take several times as long and save little.
        let options = SimpleFileOptions::DEFAULT.compression_level(Some(2));
        for (path, content) in &self.files {
            zip.start_file(path, options)?;
            zip.write_all(content.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub(super) fn add(&mut self, path: impl Into<String>, content: impl Into<String>) {
        self.files.push((path.into(), content.into()));
    }

    pub(super) fn add_yaml(&mut self, path: impl Into<String>, content: impl serde::Serialize) {
        self.add(
            path,
            serde_norway::to_string(&content).expect("maps, lists, words and numbers are YAML"),
        );
    }
}
