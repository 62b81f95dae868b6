//! What a task or a package adds to a program's own code when it is built.

#[derive(Clone, Default)]
pub(crate) struct Recipe {
    /// Names and contents, such as a grader's. They replace the author's files of the same name.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    /// Whether the running program finds `files` in its working folder.
    pub(crate) shows_files: bool,
    /// The names among `files` that are compiled with the source.
    pub(crate) linked: Vec<String>,
    /// More flags for the compiler.
    pub(crate) flags: Vec<String>,
    /// The file, or in Java the class, that the program starts in, if that isn't the source.
    pub(crate) entry: Option<String>,
    /// The name by which `entry` imports the source; by default `solution`.
    pub(crate) module: Option<String>,
    /// In Java, the author's class that a grader calls. Its full name is the program's argument.
    pub(crate) driven_class: Option<&'static str>,
    /// Added to the end of the source.
    pub(crate) appendix: String,
    pub(crate) constants: Constants,
    /// Build it with what it takes to name the line of a crash.
    pub(crate) is_traced: bool,
}

/// A Kattis package's `{{name}}`s, each with the text that replaces it in every file.
#[derive(Clone, Default)]
pub(crate) struct Constants(pub(crate) Vec<(String, String)>);

impl Constants {
    pub(crate) fn recipe(&self) -> Recipe {
        Recipe { constants: self.clone(), ..Recipe::default() }
    }

    pub(crate) fn fill_in(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
    }

    /// A file that isn't text stays as it is.
    pub(crate) fn fill_in_file(&self, bytes: &[u8]) -> Vec<u8> {
        str::from_utf8(bytes).map_or_else(|_| bytes.to_vec(), |text| self.fill_in(text).into())
    }
}
