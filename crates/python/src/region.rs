//! A region, its largest packing and its pictures.

use std::sync::Arc;
use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::domino;
use gridproof_formats::draw::{HeatMap, RegionPicture};
use gridproof_formats::input::{RegionOptions, read_region};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::bytes::{Bytes, copied};
use crate::failure::{bad_value, refused, reworded, stopped};
use crate::packing::Packing;
use crate::picture::Style;
use crate::work::{Stoppable, allowance, is_small, require_memory, run};

#[pyclass(frozen, eq, hash, module = "gridproof._native")]
#[derive(PartialEq, Hash)]
pub(crate) struct Region(pub(crate) Arc<domino::Region>);

#[pymethods]
impl Region {
    /// From rows of bits, as `numpy.packbits` makes them.
    #[new]
    fn new(height: usize, width: usize, bits: &[u8]) -> PyResult<Self> {
        if bits.len() != Self::admit(height, width)? {
            return Err(bad_value("the region's bits don't fill its box"));
        }
        let mut owned = Vec::new();
        if !gridproof_core::memory::try_reserve(&mut owned, bits.len()) {
            return Err(refused(gridproof_formats::admission::Refusal::Memory(bits.len() as u64)));
        }
        owned.extend(bits);
        Ok(Self(domino::Region::from_packed_rows(width, height, owned).into()))
    }

    /// The bytes of a box's bits, unless it is too large.
    #[staticmethod]
    fn admit(height: usize, width: usize) -> PyResult<usize> {
        let bytes = domino::Region::packed_len(width, height).map_err(refused)?;
        require_memory(bytes as f64).map(|()| bytes)
    }

    #[staticmethod]
    fn board(py: Python<'_>, width: usize, height: usize) -> PyResult<Self> {
        Self::admit(height, width)?;
        run(py, &Control::new(), is_small(width / 8, height), move |_| {
            Ok(Self(domino::Region::rectangle(width, height).map_err(refused)?.into()))
        })
    }

    #[staticmethod]
    fn aztec(py: Python<'_>, order: usize) -> PyResult<Self> {
        let side = order.saturating_mul(2);
        Self::admit(side, side)?;
        run(py, &Control::new(), is_small(side, side), move |_| {
            Ok(Self(domino::Region::aztec(order).map_err(refused)?.into()))
        })
    }

    /// With the reader's notices.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        file: PyBackedBytes,
        cell: Option<String>,
        skip_rows: usize,
        skip_columns: usize,
        block: Option<usize>,
    ) -> PyResult<(Self, Vec<String>)> {
        run(py, &Control::new(), false, move |control| {
            let options = RegionOptions { cell: cell.as_deref(), skip_rows, skip_columns, block };
            let mut notices = Vec::new();
            let read = read_region(Stoppable(&file[..], control), options, &mut notices);
            Ok((Self(read.map_err(bad_value)?.into()), notices.iter().map(reworded).collect()))
        })
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    fn cells(&self) -> usize {
        self.0.cells()
    }

    fn bits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        copied(py, self.0.packed_rows())
    }

    fn without(&self, py: Python<'_>, cells: Vec<(usize, usize)>) -> PyResult<Self> {
        let whole = self.0.clone();
        run(py, &Control::new(), is_small(whole.width() / 8, whole.height()), move |_| {
            let mut region = domino::Region::clone(&whole);
            cells
                .iter()
                .try_for_each(|&(row, column)| region.cut(row, column))
                .map_err(bad_value)?;
            Ok(Self(region.into()))
        })
    }

    fn tile(&self, py: Python<'_>) -> PyResult<Packing> {
        let region = self.0.clone();
        allowance(Duration::MAX).admit_tiling(&region).map_err(refused)?;
        run(py, &Control::new(), is_small(region.width(), region.height()), move |control| {
            Ok(region.tile_with(control).map_err(stopped)?.into())
        })
    }

    /// The engine's work and nothing else, for the benchmark to compare with.
    fn tile_bare(&self) {
        drop(std::hint::black_box(self.0.tile()));
    }

    fn draw(&self, py: Python<'_>, style: &Style) -> PyResult<Bytes> {
        let (region, style) = (self.0.clone(), style.admit(self.0.width(), self.0.height())?);
        run(py, &Control::new(), false, move |control| {
            style.render(&RegionPicture::new(&region, style.looks), control)
        })
    }

    /// `chances` are the doubles of the two tables, the horizontal first.
    fn draw_heat_map(
        &self,
        py: Python<'_>,
        chances: PyBackedBytes,
        style: &Style,
    ) -> PyResult<Bytes> {
        let (region, style) = (self.0.clone(), style.admit(self.0.width(), self.0.height())?);
        if chances.len() != 16 * region.width() * region.height() {
            return Err(bad_value("the chances don't fill the region's box twice"));
        }
        require_memory(chances.len() as f64)?;
        run(py, &Control::new(), false, move |control| {
            let chances = Vec::from_iter(
                chances.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)),
            );
            let (horizontal, vertical) = chances.split_at(chances.len() / 2);
            style.render(&HeatMap::new(&region, horizontal, vertical, style.looks), control)
        })
    }
}
