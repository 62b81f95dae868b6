//! Random numbers that a proof's author can't foresee.

use crate::claim::Error;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) fn random_word() -> Result<u64, Error> {
    getrandom::u64()
        .map_err(|error| Error::GaveUp(format!("the system gives no random numbers: {error}")))
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
static SOURCE: std::sync::OnceLock<fn() -> u64> = std::sync::OnceLock::new();

/// Bare WebAssembly has no random numbers, so no count is checked until the host gives a source of them,
/// such as `crypto.getRandomValues`. The first call stands.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub fn set_random_source(source: fn() -> u64) {
    SOURCE.get_or_init(|| source);
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) fn random_word() -> Result<u64, Error> {
    let word = SOURCE.get().map(|source| source());
    word.ok_or_else(|| Error::GaveUp("a count's check needs `set_random_source`".into()))
}
