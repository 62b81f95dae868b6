//! The languages' names and extensions, which every system needs. `languages/` builds them.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    C,
    #[strum(serialize = "c++")]
    Cpp,
    Rust,
    Python,
    Java,
    Pascal,
    Executable,
}

impl Language {
    pub const ALL: &[Self] = strum::VariantArray::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The usual one first.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++", "cp"],
            Self::Rust => &["rs"],
            Self::Python => &["py", "py3"],
            Self::Java => &["java"],
            Self::Pascal => &["pas", "pp", "dpr", "lpr"],
            Self::Executable => &[],
        }
    }

    /// By the extension, in any letter case; but as for GCC, `.C` is C++.
    pub(crate) fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let extension = if extension == "C" { "cpp".into() } else { extension.to_lowercase() };
        Self::ALL.iter().copied().find(|language| language.extensions().contains(&&*extension))
    }
}
