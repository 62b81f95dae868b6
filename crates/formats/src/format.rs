//! The forms that a result can take.

use std::io;
use std::path::Path;

use crate::draw::{ImageFormat, TooLarge};

/// Files of these kinds would be broken if they held text.
const FOREIGN_EXTENSIONS: &str = "apng avif bmp eps gif heic ico jfif jpe jpeg jpg jxl pam pbm pgm pnm ppm ps psd \
    svgz tga tif tiff webp emf wmf avi mov mp4 webm doc docx odp ods odt ppt pptx xls xlsx \
    7z bz2 gz rar tar tgz xz zip zst bin db feather h5 hdf5 mat npz parquet pickle pkl sqlite exe";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    /// NumPy's array file.
    Npy,
    Svg,
    Png,
    Pdf,
    Tikz,
}

/// A file's name calls for a format that gridproof doesn't write.
#[derive(Debug, thiserror::Error)]
#[error("found the extension .{0}, whose format this command can't write")]
pub struct ForeignFormat(String);

impl Format {
    pub const ALL: [Self; 7] =
        [Self::Text, Self::Json, Self::Npy, Self::Svg, Self::Png, Self::Pdf, Self::Tikz];

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Npy => "npy",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Tikz => "tikz",
        }
    }

    /// The format that a file's extension calls for. An unknown one is text.
    pub fn of_file(path: &Path, has_array: bool) -> Result<Self, ForeignFormat> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_foreign = FOREIGN_EXTENSIONS.split(' ').any(|foreign| foreign == extension);
        if is_foreign || (extension == "npy" && !has_array) {
            return Err(ForeignFormat(extension));
        }
        let name = match extension.as_str() {
            "jsonl" => "json",
            "tex" => "tikz",
            name => name,
        };
        Ok(Self::ALL.into_iter().find(|format| format.name() == name).unwrap_or(Self::Text))
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Npy | Self::Png | Self::Pdf)
    }

    pub fn image(self) -> Option<ImageFormat> {
        match self {
            Self::Text | Self::Json | Self::Npy => None,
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
    TooLarge(#[from] TooLarge),
    #[error("this result has no picture; use --format text or json")]
    NoPicture,
}
