//! The checker.

use std::io::Cursor;

use gridproof_core::Control;
use gridproof_formats::answers::proofs::Verification;
use gridproof_verify::Error;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::bytes::Bytes;
use crate::failure::{InvalidProof, no_memory, no_time};
use crate::region::Region;
use crate::work::{Stoppable, run};

/// The answer in JSON, as the command gives it.
#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    proofs: PyBackedBytes,
    region: Option<&Region>,
) -> PyResult<Bytes> {
    let region = region.map(|region| region.0.clone());
    run(py, &Control::new(), false, move |control| {
        let (source, spool) = (Stoppable(&proofs[..], control), Cursor::new(Vec::new()));
        let checked = Verification::of(source, region.as_deref(), true, spool)?.map_err(
            |error| match error {
                Error::OutOfMemory => no_memory(error),
                Error::GaveUp(_) => no_time(error),
                unreadable => InvalidProof::new_err(unreadable.to_string()),
            },
        )?;
        let mut json = Vec::new();
        checked.write(&mut json)?;
        Ok(Bytes(json))
    })
}
