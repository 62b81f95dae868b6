//! Level lines of a number that each cell has.

use super::canvas::{Frame, Point, squares};

/// A gap holds NaN.
pub(super) struct Field {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) values: Vec<f32>,
}

impl Field {
    pub(super) fn at(&self, row: usize, column: usize) -> f32 {
        self.values[row * self.columns + column]
    }

    /// Averages over `radius` cells each way. Near a gap the window shrinks on both sides, so a slope stays as it is.
    pub(super) fn averaged(&self, radius: usize) -> Self {
        let Self { columns, rows, .. } = *self;
        let mut values = self.values.clone();
        values.chunks_mut(columns.max(1)).for_each(|row| average_line(row, radius));
        let mut line = Vec::new();
        for column in 0..columns {
            line.clear();
            line.extend((0..rows).map(|row| values[row * columns + column]));
            average_line(&mut line, radius);
            (0..rows).for_each(|row| values[row * columns + column] = line[row]);
        }
        Self { columns, rows, values }
    }

    /// The sides of cells at which the value passes a multiple of `step`.
    pub(super) fn borders(&self, frame: Frame, step: f32, mut line: impl FnMut(Point, Point)) {
        let band = |(row, column)| (self.at(row, column) / step).floor();
        for cell @ (row, column) in squares(self.columns, self.rows) {
            let earlier =
                frame.lattice.neighbours(row, column).filter(|at| at.0 <= row && at.1 <= column);
            // With a gap, the difference is NaN and the comparison false.
            for other in earlier.filter(|&other| (band(cell) - band(other)).abs() > 0.0) {
                let [from, to] = frame.between(cell, other);
                line(from, to);
            }
        }
    }

    /// The lines at each multiple of `step`, by marching squares between the cells' middles.
    pub(super) fn level_lines(&self, step: f32, mut line: impl FnMut(Point, Point)) {
        for (row, column) in squares(self.columns.saturating_sub(1), self.rows.saturating_sub(1)) {
            let square =
                [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)];
            let values = square.map(|(row, column)| self.at(row, column) / step);
            if values.iter().any(|value| value.is_nan()) {
                continue;
            }
            let band = |value: f32| value as i32 - i32::from(value < (value as i32) as f32);
            let low = band(values.into_iter().fold(f32::MAX, f32::min));
            let high = band(values.into_iter().fold(f32::MIN, f32::max));
            for level in (low + 1..=high).map(|level| level as f32) {
                let is_crossed =
                    |&(a, b): &(usize, usize)| (values[a] < level) != (values[b] < level);
                let sides = [(0, 1), (1, 2), (2, 3), (3, 0)].into_iter().filter(is_crossed);
                let mut crossings = sides.map(|(from, to)| {
                    let share = f64::from((level - values[from]) / (values[to] - values[from]));
                    let mix = |a: usize, b: usize| a as f64 + 0.5 + share * (b as f64 - a as f64);
                    (mix(square[from].1, square[to].1), mix(square[from].0, square[to].0))
                });
                while let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                    line(from, to);
                }
            }
        }
    }
}

fn average_line(line: &mut [f32], radius: usize) {
    let mut sums = Vec::new();
    for run in line.split_mut(|value| value.is_nan()) {
        sums.clear();
        sums.push(0.0);
        run.iter().for_each(|&value| sums.push(sums[sums.len() - 1] + f64::from(value)));
        for (index, value) in run.iter_mut().enumerate() {
            let reach = radius.min(index).min(sums.len() - 2 - index);
            *value =
                ((sums[index + reach + 1] - sums[index - reach]) / (2 * reach + 1) as f64) as f32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_with_a_hole_keeps_its_straight_level_lines() {
        let slope = |x: f64, y: f64| 2.0 * x - y - 7.25;
        let value = |at: usize| match (at / 20, at % 20) {
            (8..11, 5..9) => f32::NAN,
            (row, column) => slope(column as f64 + 0.5, row as f64 + 0.5) as f32,
        };
        let field = Field { columns: 20, rows: 15, values: (0..300).map(value).collect() };
        let mut levels = std::collections::BTreeSet::new();
        field.averaged(3).level_lines(5.0, |from, to| {
            let level = (slope(from.0, from.1) / 5.0).round();
            assert!([from, to].iter().all(|&(x, y)| (slope(x, y) - 5.0 * level).abs() < 1e-4));
            levels.insert(level as i32);
        });
        assert!(levels.into_iter().eq(-4..=6));
    }
}
