//! A package, as files in memory.

#[derive(Default)]
pub struct Package {
    /// Paths within the package, and contents.
    pub files: Vec<(String, String)>,
}

impl Package {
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
