//! Enums whose variants a user writes by name.

/// Gives each enum its kebab-case names for the command line, for JSON and for the page's types.
macro_rules! named_enum {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(serde::Deserialize, serde::Serialize, strum::IntoStaticStr, strum::VariantArray)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        $item
    )*};
}
pub(crate) use named_enum;
