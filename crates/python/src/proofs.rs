//! The checker.

use gridproof_jobs::{Kind, Verify};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::{InvalidProof, keyword};
use crate::region::Region;
use crate::work::Limits;

/// The claims, if all of them hold.
#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    proofs: PyBackedBytes,
    region: Option<&Region>,
    limits: Limits,
) -> PyResult<Vec<String>> {
    let region = region.map(|region| region.0.clone());
    let checked = limits.run(py, false, move |context| {
        let request = Verify { proofs: &mut &proofs[..], region: region.as_deref() };
        match request.claims(context) {
            Err(error) if error.kind == Kind::Input => Ok(Err(error.cause.spelled(keyword))),
            checked => checked,
        }
    });
    checked?.map_err(InvalidProof::new_err)
}
