//! The files that `moara train` made, and that are built into the program.

use crate::tablebase::Bundle;

#[cfg(not(all(feature = "site", target_family = "wasm")))]
macro_rules! file {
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
macro_rules! file {
    ($name:literal) => {{
        static FILE: std::sync::OnceLock<&[u8]> = std::sync::OnceLock::new();
        FILE.get_or_init(|| SUPPLIER.get().expect("the site has started")($name))
    }};
}

pub fn network() -> &'static [u8] {
    file!("network.bin")
}

pub fn bundle(bundle: Bundle) -> &'static [u8] {
    match bundle {
        Bundle::Endgames => file!("endgames.bin"),
        Bundle::Opening => file!("opening.bin"),
    }
}
