//! The forms that a result can take.

use std::io;
use std::path::Path;

use strum::{IntoStaticStr, VariantArray};

use crate::draw::{BadSize, ImageFormat};

/// Files of these kinds would be broken if they held text.
const FOREIGN_EXTENSIONS: &str = "apng avif bmp eps gif heic ico jfif jpe jpeg jpg jxl pam pbm pgm pnm ppm ps psd \
    svgz tga tif tiff webp emf wmf avi mov mp4 webm doc docx odp ods odt ppt pptx tsv xls xlsx \
    7z bz2 gz rar tar tgz xz zip zst bin db feather h5 hdf5 mat npz parquet pickle pkl sqlite exe";

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    Text,
    Json,
    Csv,
    /// NumPy's array file.
    Npy,
    Svg,
    Png,
    Pdf,
    Tikz,
}

impl Format {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The format that a file's extension calls for, unless it is one that gridproof never writes. An unknown
    /// extension is text.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = match extension.as_str() {
            "jsonl" => "json",
            "tex" => "tikz",
            name if FOREIGN_EXTENSIONS.split(' ').any(|foreign| foreign == name) => return None,
            name => name,
        };
        Some(*Self::VARIANTS.iter().find(|format| format.name() == name).unwrap_or(&Self::Text))
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Npy | Self::Png | Self::Pdf)
    }

    pub fn image(self) -> Option<ImageFormat> {
        match self {
            Self::Text | Self::Json | Self::Csv | Self::Npy => None,
            Self::Svg => Some(ImageFormat::Svg),
            Self::Png => Some(ImageFormat::Png),
            Self::Pdf => Some(ImageFormat::Pdf),
            Self::Tikz => Some(ImageFormat::Tikz),
        }
    }
}

/// Why a result was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error(transparent)]
    BadSize(#[from] BadSize),
    #[error("this result has no picture; use --format text or json")]
    NoPicture,
}
