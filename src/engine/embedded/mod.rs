//! The files that `moara train` made, and that are built into the program.

use crate::tablebase::Bundle;

/// The bytes of a file beside the caller's own.
#[cfg(not(all(feature = "site", target_family = "wasm")))]
macro_rules! embedded_file {
    ($name:literal) => {{
        /// Starts on a cache line, as the network's rows should.
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!($name));
        &FILE.0
    }};
}

/// Gives the file of a name. The site leaves the files out, and asks for each at its first use.
#[cfg(all(feature = "site", target_family = "wasm"))]
pub static SUPPLIER: std::sync::OnceLock<fn(&str) -> &'static [u8]> = std::sync::OnceLock::new();

#[cfg(all(feature = "site", target_family = "wasm"))]
macro_rules! embedded_file {
    ($name:literal) => {{
        static FILE: std::sync::OnceLock<&[u8]> = std::sync::OnceLock::new();
        let supplier = $crate::engine::embedded::SUPPLIER.get();
        *FILE.get_or_init(|| supplier.expect("the site has started")($name))
    }};
}

pub(crate) use embedded_file;

pub fn network() -> &'static [u8] {
    embedded_file!("network.bin")
}

pub fn bundle(bundle: Bundle) -> &'static [u8] {
    match bundle {
        Bundle::Endgames => embedded_file!("endgames.bin"),
        Bundle::Opening => embedded_file!("opening.bin"),
    }
}
