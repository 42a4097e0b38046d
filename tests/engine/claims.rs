//! Every `mate` is a promise. These tests hold it against a plain exhaustive search.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use moara::{Player, Position};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// The folder of Six Men's tables with distances.
pub static SIX: LazyLock<String> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("six-for-claims");
    let _ = std::fs::remove_dir_all(&folder);
    let mut solve = common::moara();
    solve.args(["solve", "--game", "six", "--distances", "--tables"]);
    assert!(solve.arg(&folder).output().unwrap().status.success());
    folder.to_str().unwrap().into()
});

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Tries every line, under the referee's move limit. The quickest win never repeats itself, so of
/// repetition it need only know the positions that the game has seen twice.
pub struct Exhaustive {
    game: Referee,
    seen_twice: HashSet<Position>,
    known: HashMap<(Position, u32, u32, Player), bool>,
}

impl Exhaustive {
    pub fn new(game: &Referee) -> Self {
        let (mut rules, mut past) = (game.rules(), game.clone());
        let (mut seen, mut seen_twice) = (HashSet::from([past.position()]), HashSet::new());
        while rules.repetition() && past.undo().is_some() {
            seen_twice.extend(seen.replace(past.position()));
        }
        rules.set("Repetition", "false").unwrap();
        Self {
            game: Referee::from_fen(rules, &game.fen()).unwrap(),
            seen_twice,
            known: HashMap::new(),
        }
    }

    /// Whether `winner` can force a win in which it makes `moves` moves at most.
    pub fn wins(&mut self, winner: Player, moves: u32) -> bool {
        if let Some(outcome) = self.game.outcome() {
            return outcome.winner == Some(winner);
        }
        let position = self.game.position();
        if moves == 0 || !self.game.moves().is_empty() && self.seen_twice.contains(&position) {
            return false;
        }
        let is_slide = |mv: &&Move| mv.from().is_some() && mv.capture().is_none();
        let quiet = self.game.moves().iter().rev().take_while(is_slide).count() as u32;
        let key = (position, quiet, moves, winner);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let mut all = self.game.legal_moves().into_iter();
        let wins = match position.side_to_move() == winner {
            true => all.any(|mv| self.wins_after(mv, winner, moves)),
            false => all.all(|mv| self.wins_after(mv, winner, moves)),
        };
        self.known.insert(key, wins);
        wins
    }

    pub fn wins_after(&mut self, mv: Move, winner: Player, moves: u32) -> bool {
        let is_own = self.game.position().side_to_move() == winner;
        self.game.play(mv).unwrap();
        let wins = self.wins(winner, moves - u32::from(is_own));
        self.game.undo();
        wins
    }
}

/// A small game under a short move limit, played with many mills and much going to and fro.
pub fn small_game() -> impl Strategy<Value = Referee> {
    use Variant::{ChengSanQi, Six, Three, TicTacToe};
    const PLAIN: &[Variant] = &[TicTacToe, Three, Three, Six, Six, Six];
    // Among them: two turns in a row, several removals, and a limit that changes or beats a block.
    const REGIONAL: &[(Variant, &str)] = &[
        (Six, "MillWhilePlacing=hand-and-again"),
        (Six, "MillWhilePlacing=mark BlackSlidesFirst=true"),
        (Six, "MillWhilePlacing=count"),
        (Six, "TakePerMill=true Intervention=true"),
        (Six, "SwingBan=true EndgameMoveLimit=3"),
        (Six, "OneTimeMills=true"),
        (ChengSanQi, "Stones=4"),
    ];
    let plain = prop::sample::select(PLAIN).prop_map(|variant| (variant, ""));
    let games = prop_oneof![plain, prop::sample::select(REGIONAL)];
    (games, 1..12u32, any::<bool>(), any::<u64>()).prop_map(|(game, limit, draws, seed)| {
        let (mut rules, mut rng) = (Rules::new(game.0), fastrand::Rng::with_seed(seed));
        rules.set("MoveLimit", &limit.to_string()).unwrap();
        rules.set("Repetition", &draws.to_string()).unwrap();
        for (name, value) in game.1.split(' ').filter_map(|rule| rule.split_once('=')) {
            rules.set(name, value).unwrap();
        }
        let mut game = Referee::new(rules);
        while game.outcome().is_none() {
            let mut liked = game.legal_moves();
            let last_own = game.moves().iter().nth_back(1).and_then(|mv| mv.from());
            liked.retain(|mv| mv.capture().is_some() || Some(mv.to()) == last_own);
            let liked = rng.choice(liked).filter(|_| rng.u8(..3) > 0);
            game.play(liked.unwrap_or_else(|| random_move(&game, &mut rng)))
                .unwrap();
        }
        game
    })
}

/// Checks a claim about one move, or with none about the position.
fn check(game: &Referee, truth: &mut Exhaustive, mv: Option<Move>, score: Score) {
    let Some(moves) = score.mate_in() else { return };
    let mover = game.position().side_to_move();
    let winner = if moves > 0 { mover } else { mover.opponent() };
    let holds = match mv {
        Some(mv) => truth.wins_after(mv, winner, moves.unsigned_abs()),
        None => truth.wins(winner, moves.unsigned_abs()),
    };
    assert!(holds, "{score} for {mv:?} in {}", game.fen());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_mate_is_false_at_any_level_limit_or_budget(
        whole in small_game(),
        level in prop_oneof![0..8u32, 0..20u32, Just(20), Just(20)],
        algorithm in prop::sample::select(&["full", "full", "full", "alphabeta"][..]),
        lines in 1..3,
        has_tables in any::<bool>(),
        is_embedded in any::<bool>(),
        nodes in prop_oneof![1..100u64, 1..5000u64],
    ) {
        let tables = if has_tables { SIX.as_str() } else { "" };
        let mut engine = engine(&format!(
            "Skill Level={level},Seed={nodes},Search={algorithm},MultiPV={lines},TablePath={tables},\
            OwnBook={is_embedded},OwnEndgames={is_embedded}"
        ));
        // One engine follows the game, so that its hash table holds values from other histories.
        let mut game = Referee::new(whole.rules());
        for &next in whole.moves() {
            let mut truth = Exhaustive::new(&game);
            let mut check_report = |report: &Report| {
                check(&game, &mut truth, None, report.score());
                for line in &report.lines {
                    check(&game, &mut truth, Some(line.moves[0]), line.score);
                }
            };
            let last = engine.search(&game, &Limits::nodes(nodes), &Control::new(), &mut check_report);
            check_report(&last);
            for (mv, score) in engine.probe_scores(&game) {
                // Long wins are many, and slow to check.
                let is_short = |score: &Score| score.mate_in().is_some_and(|moves| moves.abs() < 5);
                check(&game, &mut truth, Some(mv), score.filter(is_short).unwrap_or(Score::Draw));
            }
            game.play(next).unwrap();
        }
    }
}

fn score(variant: Variant, fen: &str, options: &str, limits: Limits) -> Score {
    let game = Referee::from_fen(Rules::new(variant), fen).unwrap();
    let report = engine(options).search(&game, &limits, &Control::new(), |_| {});
    report.score()
}

#[test]
fn a_win_that_may_not_fit_the_move_limit_is_only_the_tables_result() {
    let (fen, tables) = ("WW.BWBWB/.BWB.W.. w 0,0", format!("TablePath={}", *SIX));
    let long = score(Variant::Six, fen, &tables, Limits::depth(4));
    assert_eq!(long, Score::TableWin(Some(111)));
    for (quiet, expected) in [(75, Score::Win(25)), (76, Score::TableWin(Some(25)))] {
        let game = from_fen(&format!("W.BB.W.B/...W..../........ w 0,0 {quiet} 150"));
        assert_eq!(engine("").probe_scores(&game)[0].1, Some(expected));
    }
}

#[test]
fn a_loss_is_claimed_only_once_all_moves_are_searched() {
    for nodes in (1..60).map(Limits::nodes) {
        let fen = "W.WWWB.B/.B.BB.B. w 0,0";
        let cut_short = score(Variant::Six, fen, "OwnEndgames=false", nodes.clone());
        assert_ne!(cut_short.mate_in(), Some(-1));
        let small = score(Variant::TicTacToe, "..O/.../XX. o", "Skill Level=19", nodes);
        assert_ne!(small.mate_in(), Some(-1));
    }
    let (fen, level) = ("...W.BBB/......../W..W.... w 0,0", "Skill Level=2,Seed=1");
    assert!(score(Variant::Nine, fen, level, Limits::depth(8)) > Score::Loss(u32::MAX));
}

#[test]
fn the_small_games_are_known_exactly() {
    let (mut engine, game) = (engine(""), Referee::new(Rules::new(Variant::TicTacToe)));
    let scores = engine.probe_scores(&game);
    assert!(scores.iter().all(|entry| entry.1 == Some(Score::Draw)));
    let report = search(&mut engine, &game, &Limits::depth(1));
    assert_eq!(report.score(), Score::Draw);
    let three = engine.exact(&Referee::new(Rules::new(Variant::Three)));
    assert_eq!(three.unwrap().to_string(), "win 9");
}

#[test]
fn probe_finds_the_position_in_any_column() {
    let fen = "W....WW./BB....../....B... w 0,0";
    for table in [
        format!("id;Position\n7;{fen}"),
        format!("id,position\n7,\"{fen}\""),
    ] {
        assert_eq!(program("probe", table), format!("{fen}\twin\t1\n"));
    }
}

#[test]
fn probe_reads_what_the_other_commands_read_and_echoes_no_escape() {
    let text = "\u{feff}startpos\rposition startpos moves a1 a2\r.../.X./... o moves b3\r\x1b[2J";
    let input: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        program("probe --game tictactoe", input),
        "startpos\tdraw\t-\nposition startpos moves a1 a2\twin\t5\n\
         .../.X./... o moves b3\twin\t5\n[2J\tunknown\t-\n"
    );
}
