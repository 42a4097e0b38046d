//! Loading another network.

use std::path::Path;

use moara::{Engine, Referee};
use tempfile::NamedTempFile;

use crate::{engine, sample};

/// The chances of a win and of a loss in two positions.
fn evaluations(engine: &Engine) -> [[i32; 2]; 2] {
    [
        "BW..BW../.W....BB/......W. w 5,5",
        "..W....B/B.WWW.BB/W.B..... w 0,0",
    ]
    .map(|fen| {
        let terms = engine.explain(&Referee::from_fen(engine.rules(), fen).unwrap());
        [terms[0].counts[0], terms[1].counts[0]]
    })
}

fn load(engine: &mut Engine, bytes: &[u8]) -> Result<(), String> {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    engine
        .set_option("EvalFile", file.path().to_str().unwrap())
        .map_err(|error| error.to_string())
}

/// The sample's weights are a repeating pattern, so that it packs small.
#[test]
fn a_network_of_format_1_still_gives_its_values() {
    let mut engine = engine("nine", Path::new(""));
    let embedded = evaluations(&engine);
    let packed = std::fs::read(sample("network-1.bin.zst")).unwrap();
    load(&mut engine, &zstd::decode_all(&packed[..]).unwrap()).unwrap();
    assert_eq!(evaluations(&engine), [[47, 53], [91, 52]]);
    engine.set_option("EvalFile", "<empty>").unwrap();
    assert_eq!(evaluations(&engine), embedded);
}

#[test]
fn a_network_of_format_2_serves_only_the_games_that_it_is_for() {
    let packed = std::fs::read(sample("network-2.bin.zst")).unwrap();
    let bytes = zstd::decode_all(&packed[..]).unwrap();
    for (game, is_used) in [("twelve", true), ("morabaraba", true), ("nine", false)] {
        let mut engine = engine(game, Path::new(""));
        let embedded = evaluations(&engine);
        load(&mut engine, &bytes).unwrap();
        let expected = if is_used {
            [[50, 59], [51, 62]]
        } else {
            embedded
        };
        assert_eq!(evaluations(&engine), expected, "{game}");
        let warnings = engine.take_warnings().concat();
        assert_eq!(warnings.contains("a network for twelve"), !is_used);
    }
    let mut unknown = bytes;
    unknown[16] = 11;
    let error = load(&mut engine("nine", Path::new("")), &unknown).unwrap_err();
    assert!(error.contains("is for rules that"), "{error}");
}

#[test]
fn a_network_of_format_3_gives_the_values_that_the_format_describes() {
    let mut engine = engine("lasker", Path::new(""));
    let packed = std::fs::read(sample("network-3.bin.zst")).unwrap();
    load(&mut engine, &zstd::decode_all(&packed[..]).unwrap()).unwrap();
    assert_eq!(evaluations(&engine), [[43, 88], [97, 1]]);
}

#[test]
fn a_network_of_format_4_serves_the_games_that_play_alike() {
    let bytes = std::fs::read(sample("network-4.bin")).unwrap();
    for (game, is_used) in [("chamgonu", true), ("zhiqi", true), ("dasanqi", false)] {
        let mut engine = engine(game, Path::new(""));
        let embedded = evaluations(&engine);
        load(&mut engine, &bytes).unwrap();
        let expected = if is_used {
            [[48, 55], [48, 54]]
        } else {
            embedded
        };
        assert_eq!(evaluations(&engine), expected, "{game}");
        let warnings = engine.take_warnings().concat();
        assert_eq!(warnings.contains("a network for chamgonu"), !is_used);
    }
}

#[test]
fn a_bad_network_is_refused_and_the_old_one_stays() {
    let mut engine = engine("nine", Path::new(""));
    let (before, sound) = (
        evaluations(&engine),
        include_bytes!("../../data/network.bin"),
    );
    let with = |index: usize, byte| [&sound[..index], &[byte], &sound[index + 1..]].concat();
    let cases = [
        (Vec::new(), "is not a moara network"),
        (sound[..10].to_vec(), "is truncated"),
        (sound[..sound.len() - 1].to_vec(), "is truncated"),
        ([&sound[..], b"\n"].concat(), "too long"),
        (with(8, 9), "has format version 9"),
        (with(5000, !sound[5000]), "fails its checksum"),
    ];
    for (bytes, reason) in cases {
        let error = load(&mut engine, &bytes).unwrap_err();
        assert!(
            error.starts_with("EvalFile '") && error.contains(reason),
            "{error}"
        );
    }
    assert!(
        engine
            .set_option("EvalFile", "no such file")
            .unwrap_err()
            .to_string()
            .contains("cannot be read")
    );
    assert_eq!(evaluations(&engine), before);
    load(&mut engine, sound).unwrap();
    assert_eq!(evaluations(&engine), before);
}
