//! For the tests: the separate checker's word on a packing.

use super::packing::Packing;
use super::region::Region;

/// The separate checker accepts the packing, as one of this region.
pub(super) fn assert_verifies(packing: &Packing, region: &Region) {
    let mut proof = Vec::new();
    packing.write_proof(&mut proof).unwrap();
    let claims = gridproof_verify::verify(str::from_utf8(&proof).unwrap())
        .unwrap_or_else(|error| panic!("{error}\n{packing}"));
    assert_eq!(
        claims[0].check_region(region.width(), region.height(), |row, column| region
            .contains(row, column)),
        Ok(())
    );
}
