//! `moara sample`, and the suites that come from the same code.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use moara::{Engine, Exact, Player, Referee, Rules, Variant, Wdl};
use tempfile::TempDir;

use crate::{engine, run, six, solve};

fn sample(arguments: &str, folder: &Path) -> String {
    let output = run(&format!("sample {arguments}"), folder, "");
    assert!(output.ok, "{}", output.err);
    output.out
}

fn rows(table: &str) -> Vec<Vec<&str>> {
    table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect())
        .collect()
}

/// A position's value, the moves that keep it, and the number of all its moves.
fn probed(engine: &mut Engine, fen: &str) -> (Exact, BTreeSet<String>, usize) {
    let game = Referee::from_fen(engine.rules(), fen).unwrap();
    let known = |(mv, value): (_, Option<Exact>)| (mv, value.expect("the tables have every move"));
    let values = Vec::from_iter(engine.probe(&game).into_iter().map(known));
    let best = values[0].1;
    let sound = values.iter().filter(|(_, value)| value.wdl == best.wdl);
    let sound = sound.map(|&(mv, _)| game.rules().move_text(mv)).collect();
    (best, sound, values.len())
}

fn move_set(text: &str) -> BTreeSet<String> {
    text.split(' ').map(String::from).collect()
}

#[test]
fn every_row_is_what_the_engine_probes() {
    let mut engine = engine("six", six(true));
    for flags in [
        "uniform",
        "play",
        "play --critical",
        "uniform --critical --stage sliding",
    ] {
        let table = sample(&format!("300 --game six --from {flags}"), six(true));
        assert!(table.starts_with("position\tvalue\tplies\tmoves_that_keep_it\n"));
        assert_eq!(rows(&table).len(), 300);
        for row in rows(&table) {
            let (best, sound, moves) = probed(&mut engine, row[0]);
            assert_eq!(format!("{best:#}"), row[1..3].join("\t"), "{row:?}");
            assert_eq!(sound, move_set(row[3]), "{row:?}");
            let is_critical = 3 * sound.len() <= moves && best.wdl != Wdl::Loss;
            assert!(is_critical || !flags.contains("critical"), "{row:?}");
            assert!(row[0].ends_with(" 0,0") || !flags.contains("sliding"));
        }
    }
}

#[test]
fn rows_hold_under_a_tight_move_limit() {
    let rules = "--game six --rule Stones=4 --rule MoveLimit=5";
    let folder = TempDir::new().unwrap();
    solve(rules, folder.path());
    let mut unlimited = engine("six", six(true));
    let mut engine = engine("six", folder.path());
    engine.set_option("Stones", "4").unwrap();
    engine.set_option("MoveLimit", "5").unwrap();
    let mut spoiled = 0;
    for from in ["uniform", "play"] {
        let table = sample(
            &format!("500 {rules} --from {from} --stage sliding"),
            folder.path(),
        );
        for row in rows(&table) {
            let (best, sound, _) = probed(&mut engine, row[0]);
            assert_eq!(
                (best.wdl.to_string(), sound),
                (row[1].into(), move_set(row[3])),
                "{row:?}"
            );
            spoiled += usize::from(probed(&mut unlimited, row[0]).0.wdl != best.wdl);
        }
    }
    assert!(spoiled > 10, "{spoiled}");
}

/// Fails with each row of a suite that is not right under the game's standard rules.
fn check_suite(name: &str, game: &str, folder: &Path) {
    let path = format!("{}/data/suites/{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let suite = std::fs::read_to_string(path).unwrap();
    let mut engine = engine(game, folder);
    let mut wrong = rows(&suite);
    assert!(wrong.len() >= 300);
    wrong.retain(|row| {
        let (best, sound, _) = probed(&mut engine, row[0]);
        best.wdl.to_string() != row[1] || sound != move_set(row[2])
    });
    assert!(
        wrong.is_empty(),
        "{} wrong in {name}: {wrong:?}",
        wrong.len()
    );
}

#[test]
fn the_suite_of_six_is_right() {
    check_suite("six", "six", six(false));
}

/// After `moara solve`: `SUITE_TABLES=DIR cargo test --test tables suites_of_nine -- --ignored`.
fn suite_tables() -> PathBuf {
    let folder = std::env::var_os("SUITE_TABLES");
    folder.expect("SUITE_TABLES names the folder").into()
}

#[test]
#[ignore = "needs the tables of nine"]
fn the_suites_of_nine_are_right() {
    check_suite("check", "nine", &suite_tables());
    check_suite("nine", "nine", &suite_tables());
}

#[test]
#[ignore = "needs the tables of twelve"]
fn the_suite_of_twelve_is_right() {
    check_suite("twelve", "twelve", &suite_tables());
}

#[test]
#[ignore = "needs the tables of lasker"]
fn the_suite_of_lasker_is_right() {
    check_suite("lasker", "lasker", &suite_tables());
}

#[test]
fn a_seed_gives_the_same_positions_however_many_are_asked_for() {
    for from in ["uniform", "play", "play --critical"] {
        let sample = |rest| sample(&format!("--game six --from {from} {rest}"), six(false));
        let many = sample("2500 --seed 7");
        assert!(many.starts_with(&sample("40 --seed 7")));
        assert!(!many.starts_with(&sample("40 --seed 8")));
    }
}

/// Of the positions with three stones a side, Malom's database has 2,232,160 wins in 2,691,920.
#[test]
fn uniform_positions_have_the_shares_of_the_whole_table() {
    let folder = TempDir::new().unwrap();
    solve("--game nine --rule Stones=3", folder.path());
    let table = sample("2000 --rule Stones=3 --stage sliding", folder.path());
    let wins = rows(&table).iter().filter(|row| row[1] == "win").count();
    assert!((1590..1725).contains(&wins), "{wins}");
}

/// The mover's and the opponent's stones in a position of `six`, under each symmetry.
fn images(fen: &str) -> Vec<[Vec<&'static str>; 2]> {
    let rules = Rules::new(Variant::Six);
    let position = Referee::from_fen(rules, fen).unwrap().position();
    let mover = position.side_to_move();
    let image = |symmetry: &moara::Symmetry, player: Player| {
        let stones = position.stones(player).map(|point| symmetry.image(point));
        let mut names = Vec::from_iter(stones.map(|point| rules.point_name(point)));
        names.sort_unstable();
        names
    };
    let symmetries = rules.symmetries().into_iter();
    (symmetries.map(|symmetry| [mover, mover.opponent()].map(|side| image(&symmetry, side))))
        .collect()
}

#[test]
fn distinct_positions_are_no_images_of_each_other_and_the_parts_share_none() {
    let classes = |flags: &str| {
        let flags = format!("1000 --game six --from play --stage sliding {flags}");
        let table = sample(&flags, six(false));
        HashSet::<_>::from_iter(
            rows(&table)
                .iter()
                .map(|row| images(row[0]).into_iter().min()),
        )
    };
    assert!(classes("--seed 1").len() < 1000);
    let train = classes("--distinct --split train");
    assert_eq!(train.len(), 1000);
    assert!(!train.is_disjoint(&classes("--seed 2")));
    let test = classes("--seed 2 --split test");
    let validation = classes("--seed 3 --split validation");
    assert!(train.is_disjoint(&test) && train.is_disjoint(&validation));
    assert!(test.is_disjoint(&validation));
}

#[test]
fn asking_for_more_distinct_positions_than_there_are_ends_with_their_number() {
    let folder = TempDir::new().unwrap();
    solve("--game six --rule Stones=3", folder.path());
    let flags = "sample 1000000 --game six --rule Stones=3 --stage sliding --distinct";
    let refused = run(flags, folder.path(), "");
    let given = rows(&refused.out).len();
    assert!(given > 9000 && !refused.ok);
    assert!(refused.err.contains(&format!("only {given} such")));
}

/// Two rows of one sample must share the mover's stones no more often than rows of two samples do.
#[test]
fn uniform_positions_are_independent() {
    let [one, other] = [1, 2].map(|seed| {
        let flags = format!("12000 --game six --stage sliding --seed {seed}");
        let mut counts = HashMap::new();
        for row in rows(&sample(&flags, six(false))) {
            let stones = images(row[0]).into_iter().map(|[mover, _]| mover).min();
            *counts.entry(stones).or_insert(0u32) += 1;
        }
        counts
    });
    let within: u32 = one.values().map(|count| count * (count - 1)).sum();
    let across = one
        .iter()
        .filter_map(|(stones, count)| Some(count * other.get(stones)?));
    let ratio = f64::from(within) / f64::from(across.sum::<u32>());
    assert!((0.97..1.03).contains(&ratio), "{ratio}");
}

#[test]
fn json_lines_say_the_same_as_the_table() {
    let table = sample("50 --game six", Path::new(""));
    let lines = sample("50 --game six --format jsonl", Path::new(""));
    assert_eq!(lines.lines().count(), 50);
    for (line, row) in lines.lines().zip(rows(&table)) {
        let expected = serde_json::json!({
            "position": row[0],
            "value": row[1],
            "plies": row[2].parse::<u16>().ok(),
            "moves_that_keep_it": Vec::from_iter(row[3].split(' ')),
        });
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(line).unwrap(),
            expected
        );
    }
}

#[test]
fn missing_tables_are_named_as_the_cause() {
    for arguments in ["--from play", "--rule Flying=false"] {
        let refused = run(&format!("sample {arguments}"), Path::new(""), "");
        assert!(
            !refused.ok && refused.err.contains("run `moara solve`"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn the_embedded_six_mens_is_what_train_makes() {
    let out = TempDir::new().unwrap();
    let trained = run(
        &format!(
            "train --game six --make opening,endgames --out {}",
            out.path().display()
        ),
        six(true),
        "",
    );
    assert!(trained.ok, "{}", trained.err);
    let embedded = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    for name in ["six-opening.bin", "six-endgames.bin"] {
        let read = |folder: &Path| std::fs::read(folder.join(name)).unwrap();
        assert!(read(out.path()) == read(&embedded), "{name}");
    }
}

#[test]
fn only_nine_has_a_book() {
    let refused = run("train --game six --make book", six(true), "");
    assert!(!refused.ok && refused.err.contains("only for nine"));
}
