//! The files that `moara train` made, and that are built into the program.

use crate::rules::Variant;
use crate::tablebase::Bundle::{self, Endgames, Opening};
use crate::tablebase::{Sector, Source, TableId, TableRules};

/// The bytes of a file in `data/`.
#[cfg(not(all(feature = "site", target_family = "wasm")))]
macro_rules! embedded_file {
    ($name:literal) => {{
        static FILE: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $name));
        FILE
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

/// The memory for the decompressed blocks of tables as small as these.
pub const CACHE_BYTES: usize = 6 << 20;

/// Gives a file when it is first needed.
type File = fn() -> &'static [u8];

/// A bundle serves every game in which play goes on as in its own.
#[rustfmt::skip]
const BUNDLES: &[(Variant, Bundle, File)] = &[
    (Variant::Nine, Endgames, || embedded_file!("endgames.bin")),
    (Variant::Nine, Opening, || embedded_file!("opening.bin")),
    (Variant::Twelve, Endgames, || embedded_file!("twelve-endgames.bin")),
    (Variant::Twelve, Opening, || embedded_file!("twelve-opening.bin")),
    (Variant::Lasker, Opening, || embedded_file!("lasker-opening.bin")),
    (Variant::Six, Endgames, || embedded_file!("six-endgames.bin")),
    (Variant::Six, Opening, || embedded_file!("six-opening.bin")),
    (Variant::Morabaraba, Opening, || embedded_file!("morabaraba-opening.bin")),
    (Variant::Nerenchi, Opening, || embedded_file!("nerenchi-opening.bin")),
    (Variant::Dooz, Opening, || embedded_file!("dooz-opening.bin")),
    (Variant::MulMulan, Opening, || embedded_file!("mulmulan-opening.bin")),
    (Variant::ElFilja, Opening, || embedded_file!("elfilja-opening.bin")),
];

/// The games that have a network of their own. Each also serves the games that are like it.
#[rustfmt::skip]
pub const NETWORKS: &[(Variant, File)] = &[
    (Variant::Nine, || embedded_file!("network.bin")),
    (Variant::Twelve, || embedded_file!("twelve-network.bin")),
    (Variant::Lasker, || embedded_file!("lasker-network.bin")),
    (Variant::Six, || embedded_file!("six-network.bin")),
    (Variant::Morabaraba, || embedded_file!("morabaraba-network.bin")),
    (Variant::Dooz, || embedded_file!("dooz-network.bin")),
    (Variant::Russian, || embedded_file!("russian-network.bin")),
    (Variant::ChamGonu, || embedded_file!("chamgonu-network.bin")),
    (Variant::ZhiQi, || embedded_file!("zhiqi-network.bin")),
    (Variant::ChengSanQi, || embedded_file!("chengsanqi-network.bin")),
    (Variant::DaSanQi, || embedded_file!("dasanqi-network.bin")),
    (Variant::MulMulan, || embedded_file!("mulmulan-network.bin")),
    (Variant::Nerenchi, || embedded_file!("nerenchi-network.bin")),
    (Variant::ElFilja, || embedded_file!("elfilja-network.bin")),
];

/// The built-in tables that have something to say under `rules`.
pub fn tables(bundle: Bundle, rules: TableRules) -> impl Iterator<Item = (TableId, Source)> {
    let sector = match bundle {
        Opening => Sector::new([0, 0, rules.stones(), rules.stones()]),
        Endgames => Sector::new([3, 3, 0, 0]),
    };
    let is_usable = move |&&(variant, own, _): &&(Variant, Bundle, File)| {
        own == bundle && rules.can_use(&TableRules::of_game(variant), sector)
    };
    BUNDLES
        .iter()
        .filter(is_usable)
        .flat_map(|(_, _, file)| Bundle::split(file()))
}

/// Empty for rules that have none.
pub fn book(rules: TableRules) -> &'static [u8] {
    match rules.is_standard().then_some(rules.variant) {
        Some(Variant::Nine) => embedded_file!("book.bin"),
        _ => &[],
    }
}
