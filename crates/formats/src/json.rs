//! JSON that is written as it is made.

use std::io::{self, Write};

/// Writes `[a,b,…]` without holding the items.
pub fn write_json_array<T, E: From<io::Error>>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut dyn Write, T) -> Result<(), E>,
) -> Result<(), E> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write_item(out, item)?;
    }
    Ok(out.write_all(b"]")?)
}
