//! Wells side by side, as text.

use super::fields::CaptionedField;

/// Lays out pictures of wells under their captions, as many to a band as fit `columns`.
pub fn wells_in_bands(wells: &[CaptionedField], well_height: usize, columns: usize) -> String {
    let well_width = wells.iter().flat_map(|well| &well.1).map(String::len).max().unwrap_or(0);
    let pitch =
        wells.iter().map(|well| well.0.chars().count()).fold(well_width + 2, usize::max) + 2;
    let mut text = String::new();
    for band in wells.chunks((columns / pitch).max(1)) {
        let height = band.iter().map(|well| well.1.len()).max().unwrap_or(0);
        let mut add_line = |part: &dyn Fn(&CaptionedField) -> String| {
            let line: String = band.iter().map(|well| format!("{:pitch$}", part(well))).collect();
            text.extend([line.trim_end(), "\n"]);
        };
        add_line(&|_| String::new());
        add_line(&|well| well.0.clone());
        for above_floor in (0..height).rev() {
            add_line(&|(_, rows)| match rows.iter().nth_back(above_floor) {
                // A row above the well has no walls.
                Some(row) if above_floor >= well_height => format!(" {row}"),
                Some(row) => format!("|{row}|"),
                None => String::new(),
            });
        }
        add_line(&|_| format!("+{}+", "-".repeat(well_width)));
    }
    text
}
