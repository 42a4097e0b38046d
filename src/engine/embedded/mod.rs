//! The files that `moara train` made, and that are built into the program.

use crate::rules::Variant;
use crate::tablebase::{Bundle, Sector, Source, TableId, TableRules};

/// The bytes of a file in `data/`.
#[cfg(not(all(feature = "site", target_family = "wasm")))]
macro_rules! embedded_file {
    ($name:literal) => {{
        /// Starts on a cache line, as the network's rows should.
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/data/",
            $name
        )));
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
        // The site has all its files in one folder.
        let name = $name.rsplit('/').next().unwrap_or($name);
        *FILE.get_or_init(|| supplier.expect("the site has started")(name))
    }};
}

pub(crate) use embedded_file;

/// The tables of the standard game that is nearest to `rules`, if play is the same in them.
pub fn tables(bundle: Bundle, rules: TableRules) -> impl Iterator<Item = (TableId, Source)> {
    let stones = rules.game.stones;
    let (variant, sector) = match bundle {
        Bundle::Opening => (rules.variant, Sector::new([0, 0, stones, stones])),
        Bundle::Endgames => (rules.sliding_variant(), Sector::new([3, 3, 0, 0])),
    };
    let is_usable = rules.can_use(&TableRules::of_game(variant), sector);
    Bundle::split(match (is_usable.then_some(variant), bundle) {
        (Some(Variant::Nine), Bundle::Endgames) => embedded_file!("endgames.bin"),
        (Some(Variant::Nine), Bundle::Opening) => embedded_file!("opening.bin"),
        (Some(Variant::Twelve), Bundle::Endgames) => embedded_file!("twelve-endgames.bin"),
        (Some(Variant::Twelve), Bundle::Opening) => embedded_file!("twelve-opening.bin"),
        (Some(Variant::Lasker), Bundle::Opening) => embedded_file!("lasker-opening.bin"),
        (Some(Variant::Six), Bundle::Endgames) => embedded_file!("six-endgames.bin"),
        (Some(Variant::Six), Bundle::Opening) => embedded_file!("six-opening.bin"),
        _ => &[],
    })
}

/// Empty for rules that have none.
pub fn book(rules: TableRules) -> &'static [u8] {
    match rules.is_standard().then_some(rules.variant) {
        Some(Variant::Nine) => embedded_file!("book.bin"),
        _ => &[],
    }
}
