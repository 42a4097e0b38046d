//! The files that `moara train` made, and that are built into the program.

use crate::tablebase::Bundle;

/// Starts on a cache line, as the network's rows should.
#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

macro_rules! file {
    ($name:literal) => {{
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!($name));
        &FILE.0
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
