//! The languages that the judge knows. `languages/` builds them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
    Pascal,
    Executable,
}

impl Language {
    pub const ALL: [Self; 7] =
        [Self::C, Self::Cpp, Self::Rust, Self::Python, Self::Java, Self::Pascal, Self::Executable];

    pub fn name(self) -> &'static str {
        ["c", "c++", "rust", "python", "java", "pascal", "executable"][self as usize]
    }
}
