//! A region of either lattice, and its pictures.

use std::sync::Arc;

use gridproof_core::domino::{self, Lattice, RegionError};
use gridproof_formats::draw::{heat_map, mean_heights_picture, region_picture};
use gridproof_formats::input::{RegionOptions, read_region, read_triangles};
use gridproof_jobs::{Context, Error, Kind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::bytes::{Bytes, copied};
use crate::failure::raised;
use crate::picture::Style;
use crate::work::{Stoppable, is_small, require_memory, run};

/// The arguments `cell`, `skip_rows`, `skip_columns`, `as_is`, `block`, `threshold` and `invert`.
type Reading = (Option<String>, usize, usize, bool, Option<usize>, Option<u8>, bool);

#[pyclass(frozen, eq, hash, module = "gridproof._native")]
#[derive(PartialEq, Hash)]
pub(crate) struct Region(pub(crate) Arc<domino::Region>);

#[pymethods]
impl Region {
    /// From rows of bits, as `numpy.packbits` makes them. They are triangles if `first_points_up` is given.
    #[new]
    #[pyo3(signature = (height, width, bits, first_points_up=None))]
    fn new(
        py: Python<'_>,
        height: usize,
        width: usize,
        bits: &[u8],
        first_points_up: Option<bool>,
    ) -> PyResult<Self> {
        if bits.len() != Self::bytes_of_box(py, height, width)? {
            return Err(PyValueError::new_err("the region's bits don't fill its box"));
        }
        let (mut owned, refused) = (Vec::new(), |error| raised(Error::new(Kind::Memory, error)));
        owned.try_reserve_exact(bits.len()).map_err(refused)?;
        owned.extend(bits);
        let lattice = first_points_up.map_or(Lattice::SQUARE, Lattice::triangular);
        let region = domino::Region::from_packed_rows(width, height, owned).on(lattice);
        Ok(Self(region.map_err(too_large).map_err(raised)?.into()))
    }

    /// The bytes of a box's bits, unless it is too large.
    #[staticmethod]
    fn bytes_of_box(py: Python<'_>, height: usize, width: usize) -> PyResult<usize> {
        let bytes = domino::Region::packed_len(width, height).map_err(too_large).map_err(raised)?;
        require_memory(py, bytes as f64).map(|()| bytes)
    }

    #[staticmethod]
    fn board(py: Python<'_>, width: usize, height: usize) -> PyResult<Self> {
        Self::bytes_of_box(py, height, width)?;
        run(py, is_small(width / 8, height), move |_| {
            Ok(Self(domino::Region::rectangle(width, height).map_err(too_large)?.into()))
        })
    }

    #[staticmethod]
    fn aztec(py: Python<'_>, order: usize) -> PyResult<Self> {
        let side = order.saturating_mul(2);
        Self::bytes_of_box(py, side, side)?;
        run(py, is_small(side, side), move |_| {
            Ok(Self(domino::Region::aztec(order).map_err(too_large)?.into()))
        })
    }

    #[staticmethod]
    fn hexagon(py: Python<'_>, a: u32, b: u32, c: u32) -> PyResult<Self> {
        run(py, a.max(b).max(c) < 50, move |_| {
            Ok(Self(domino::Region::hexagon(a, b, c).map_err(too_large)?.into()))
        })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        file: PyBackedBytes,
        is_triangular: bool,
        reading: Reading,
    ) -> PyResult<Self> {
        let (cell, skip_rows, skip_columns, as_is, block, threshold, invert) = reading;
        run(py, false, move |context| {
            let cell = cell.as_deref();
            let options =
                RegionOptions { cell, skip_rows, skip_columns, as_is, block, threshold, invert };
            let reader = if is_triangular { read_triangles } else { read_region };
            let read = |notices: &mut _| reader(Stoppable(&file[..], context), options, notices);
            Ok(Self(context.read("region", read)?.into()))
        })
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    fn cells(&self) -> usize {
        self.0.cells()
    }

    fn first_points_up(&self) -> bool {
        self.0.lattice().is_dark(0, 0)
    }

    fn bits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        copied(py, self.0.packed_rows())
    }

    fn without(&self, py: Python<'_>, cells: Vec<(usize, usize)>) -> PyResult<Self> {
        let whole = self.0.clone();
        run(py, is_small(whole.width() / 8, whole.height()), move |_| {
            let mut region = domino::Region::clone(&whole);
            cells.iter().try_for_each(|&(row, column)| region.cut(row, column))?;
            Ok(Self(region.into()))
        })
    }

    /// The engine's work and nothing else, for the benchmark to compare with.
    fn tile_bare(&self) {
        drop(std::hint::black_box(self.0.tile()));
    }

    fn draw(&self, py: Python<'_>, style: Style) -> PyResult<Bytes> {
        let region = self.0.clone();
        style.draw(py, self.shape(), region.lattice(), move |context| {
            style.render(&region_picture(&region, true, style.looks), context)
        })
    }

    /// `chances` are the doubles of two tables: the flat pieces' and the upright ones'.
    fn draw_heat_map(
        &self,
        py: Python<'_>,
        chances: PyBackedBytes,
        style: Style,
    ) -> PyResult<Bytes> {
        let region = self.0.clone();
        style.draw(py, self.shape(), region.lattice(), move |context| {
            if chances.len() != 16 * region.width() * region.height() {
                return Err(Error::input("the chances don't fill the region's box twice"));
            }
            let chances = doubles(&chances, context)?;
            let (horizontal, vertical) = chances.split_at(chances.len() / 2);
            style.render(&heat_map(&region, horizontal, vertical, style.looks), context)
        })
    }

    /// `heights` are a double for each corner, with NaN for none.
    fn draw_heights(
        &self,
        py: Python<'_>,
        heights: PyBackedBytes,
        style: Style,
    ) -> PyResult<Bytes> {
        let region = self.0.clone();
        style.draw(py, self.shape(), region.lattice(), move |context| {
            let (heights, columns) =
                (doubles(&heights, context)?, region.lattice().corner_columns(region.width()));
            let height = |row, column| {
                heights.get(row * columns + column).copied().filter(|it: &f64| !it.is_nan())
            };
            style.render(&mean_heights_picture(&region, height, style.looks), context)
        })
    }
}

fn doubles(bytes: &[u8], context: &Context) -> Result<Vec<f64>, Error> {
    context.require_memory(bytes.len() as u64)?;
    Ok(bytes.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)).collect())
}

fn too_large(error: RegionError) -> Error {
    Error::new(Kind::Size, error)
}
