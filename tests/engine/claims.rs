//! Every win, draw and loss that the engine calls proven is a promise. These tests hold each
//! against an exhaustive search.

use std::cell::RefCell;
use std::collections::BTreeMap;

use moara::{Exact, Wdl};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::exhaustive::{ANY_LENGTH, Exhaustive, SIX, SIX_PART, SIX_SHORT, seeded, small_game};
use super::*;

/// The positions that the exhaustive search may expand for the claims about one position.
const BUDGET: u32 = 3000;

/// How many claims have been checked, by who made them and by their kind.
type Tally = BTreeMap<(&'static str, &'static str), u32>;

/// Checks the claims about one position.
struct Checker<'a> {
    game: &'a Referee,
    truth: Exhaustive,
    tally: &'a mut Tally,
}

impl Checker<'_> {
    /// Checks a claim about one move, or with none about the position.
    fn check(&mut self, source: &'static str, mv: Option<Move>, score: Score) {
        let kind = match score {
            Score::Win(_) => "mate",
            Score::Loss(_) => "mated",
            Score::Won => "won",
            Score::Lost => "lost",
            Score::Draw => "draw",
            Score::CursedWin => "cursed win",
            Score::BlessedLoss => "blessed loss",
            _ => return assert!(!score.is_proven()),
        };
        let mover = self.game.position().side_to_move();
        let moves = score.mate_in().map_or(ANY_LENGTH, i32::unsigned_abs);
        let mut wins = |winner| self.truth.wins(winner, moves, mv);
        let holds = match score.result().unwrap() {
            Wdl::Win => wins(mover),
            Wdl::Loss => wins(mover.opponent()),
            Wdl::Draw => (wins(mover).zip(wins(mover.opponent()))).map(|it| it == (false, false)),
        };
        assert!(
            holds != Some(false),
            "{source}: {score:?} for {mv:?} in {:?}",
            self.game
        );
        *self.tally.entry((source, kind)).or_default() += u32::from(holds.is_some());
    }

    fn check_report(&mut self, source: &'static str, report: &Report) {
        self.check(source, None, report.score());
        for line in &report.lines {
            self.check(source, Some(line.moves[0]), line.score);
        }
    }
}

fn as_score(exact: Exact) -> Score {
    let plies = exact.plies.map(u32::from);
    match exact.wdl {
        Wdl::Win => plies.map_or(Score::Won, Score::Win),
        Wdl::Loss => plies.map_or(Score::Lost, Score::Loss),
        Wdl::Draw => Score::Draw,
    }
}

/// The options of an engine, and its threads.
fn any_engine() -> impl Strategy<Value = (String, u32)> {
    let level = prop_oneof![1 => 0..8u32, 1 => 0..20u32, 8 => Just(20)];
    let algorithm = prop_oneof![9 => Just("full"), 1 => Just("alphabeta")];
    let threads = prop_oneof![2 => Just(1), 1 => Just(3)];
    let folders = vec!["", SIX.as_str(), &SIX_SHORT, &SIX_PART, &SIX_PART];
    let folder = prop::sample::select(folders);
    let embeds = prop::bool::weighted(0.3);
    (level, algorithm, 1..3, threads, folder, embeds).prop_map(
        |(level, algorithm, lines, threads, folder, embeds)| {
            let options = format!(
                "Skill Level={level},Seed=1,Search={algorithm},MultiPV={lines},Threads={threads},\
                TablePath={folder},OwnBook={embeds},OwnEndgames={embeds}"
            );
            (options, threads)
        },
    )
}

#[test]
fn no_claim_is_false_at_any_level_limit_or_budget() {
    let tally = RefCell::new(Tally::new());
    let cases = (
        small_game(),
        any_engine(),
        prop_oneof![1..100u64, 1..4000u64],
    );
    let run = TestRunner::new(seeded(300)).run(&cases, |(whole, (options, threads), nodes)| {
        // One engine follows the game, so that its hash table holds values from other histories.
        let mut engine = engine(&options);
        let mut game = Referee::new(whole.rules());
        for &next in whole.moves() {
            // Early in the placing, the end is too far off for the exhaustive search.
            let in_hand = game.position().hand(game.position().side_to_move());
            let is_near_end = in_hand <= 1 || game.rules().points().len() == 9;
            let mut checker = Checker {
                game: &game,
                truth: Exhaustive::new(&game, if is_near_end { BUDGET } else { 50 }),
                tally: &mut tally.borrow_mut(),
            };
            let source = if threads > 1 { "threads" } else { "go" };
            let mut reports = Vec::new();
            let note = |report: &Report| reports.push(report.clone());
            let last = engine.search(&game, &Limits::nodes(nodes), &Control::new(), note);
            checker.check_report(source, &last);
            // Only the last report counts in the tally, since the others mostly say the same.
            let counted = checker.tally.clone();
            reports
                .iter()
                .for_each(|it| checker.check_report(source, it));
            *checker.tally = counted;

            if let Some(exact) = engine.exact(&game) {
                checker.check("exact", None, as_score(exact));
            }
            for ((mv, score), probed) in engine
                .probe_scores(&game)
                .into_iter()
                .zip(engine.probe(&game))
            {
                let proven = score.filter(|score| score.is_proven());
                let result = probed.1.map(|exact| (exact.wdl, as_score(exact).mate_in()));
                assert_eq!(
                    result,
                    proven.map(|it| (it.result().unwrap(), it.mate_in()))
                );
                checker.check("probe", Some(mv), score.unwrap_or(Score::Estimate(0)));
            }
            game.play(next).unwrap();
        }
        Ok(())
    });
    run.unwrap();
    let tally = tally.into_inner();
    for source in ["go", "threads", "probe", "exact"] {
        let spoiled = ["cursed win", "blessed loss"].into_iter();
        let kinds = ["mate", "mated", "won", "lost", "draw"].into_iter();
        for kind in kinds.chain(spoiled.filter(|_| source != "exact")) {
            let checked = tally.get(&(source, kind)).copied().unwrap_or(0);
            assert!(checked >= 5, "only {checked} claims of {kind} by {source}");
        }
    }
}

#[test]
fn go_mate_finds_every_mate_of_its_length_with_any_tables() {
    let mates = RefCell::new(0);
    let cases = (small_game(), any_engine(), 1..4u32);
    let run = TestRunner::new(seeded(100)).run(&cases, |(mut game, (options, _), moves)| {
        let mut engine = engine(&format!("{options},Skill Level=20"));
        let mut limits = Limits::default();
        limits.mate = Some(moves);
        // Where a side moves twice running, a mate's length counts the turn that the other misses.
        let is_draw_rule = |name| ["MoveLimit", "Repetition"].contains(&name);
        let house_rules = game.rules().house_rules();
        let alternates = house_rules.iter().all(|rule| is_draw_rule(rule.0));
        let alternates = alternates && game.rules().variant != Variant::ChengSanQi;
        for _ in 0..8 {
            if !alternates || game.undo().is_none() {
                break;
            }
            let mover = game.position().side_to_move();
            let wins = Exhaustive::new(&game, u32::MAX).wins(mover, moves, None);
            let score = engine
                .search(&game, &limits, &Control::new(), |_| {})
                .score();
            let found = score
                .mate_in()
                .is_some_and(|n| (1..=moves as i32).contains(&n));
            assert_eq!(Some(found), wins, "{score} in {game:?}");
            *mates.borrow_mut() += u32::from(found);
        }
        Ok(())
    });
    run.unwrap();
    assert!(mates.into_inner() >= 30);
}

fn score(variant: Variant, fen: &str, options: &str, limits: Limits) -> Score {
    let game = Referee::from_fen(Rules::new(variant), fen).unwrap();
    let report = engine(options).search(&game, &limits, &Control::new(), |_| {});
    report.score()
}

/// The move and the score in a position of Six Men's, with the embedded tables.
fn six(fen: &str, limits: &Limits) -> (String, Score) {
    let game = Referee::from_fen(Rules::new(Variant::Six), fen).unwrap();
    let report = engine("").search(&game, limits, &Control::new(), |_| {});
    (best_text(&game, &report), report.score())
}

#[test]
fn near_the_move_limit_the_right_move_gets_the_right_score() {
    let limits = Limits::nodes(10_000);
    let (mv, score) = six("..WWB.../BWWB...W b 1,2", &limits);
    assert_eq!((mv.as_str(), score.result()), ("c2", Some(Wdl::Draw)));
    let (mv, score) = six(".BW.BW.W/BW.WBW.B w 0,0 74 200", &limits);
    assert_eq!((mv.as_str(), score.result()), ("c2-b2", Some(Wdl::Win)));
    // The capture lasts 18 plies, and the slides that are slower with no limit lose sooner with it.
    let (_, score) = six(".WBBB.WW/WW.B.BB. w 0,0 95 200", &limits);
    assert!(
        score >= Score::Loss(18) && score.result() == Some(Wdl::Loss),
        "{score}"
    );
    let mut limits = Limits::default();
    limits.mate = Some(4);
    let (mv, score) = six("WW..WWBB/W.WBB..B w 0,0 94 200", &limits);
    assert_eq!((mv.as_str(), score.mate_in()), ("e1-e3", Some(4)));
}

#[test]
fn a_win_that_only_the_move_limit_prevents_is_a_cursed_win() {
    for (quiet, expected) in [(75, Score::Win(25)), (76, Score::CursedWin)] {
        let fen = format!("W.BB.W.B/...W..../........ w 0,0 {quiet} 150");
        assert_eq!(
            engine("").probe_scores(&from_fen(&fen))[0].1,
            Some(expected)
        );
        assert_eq!(score(Variant::Nine, &fen, "", Limits::depth(2)), expected);
    }
    let mut engine = engine("Game=three,MoveLimit=2");
    let start = Referee::new(engine.rules());
    assert_eq!(engine.probe_scores(&start)[0].1, Some(Score::CursedWin));
    assert_eq!(engine.exact(&start).unwrap().wdl, Wdl::Draw);
}

#[test]
fn a_repetition_is_seen_however_long_ago_the_position_came() {
    let mut rules = Rules::default();
    rules.set("MoveLimit", "0").unwrap();
    let start = Referee::from_fen(rules, "W...W.B./.W.W.W../B..B.B.. w 0,0").unwrap();
    let detour = "d7-g7 c4-c3 g7-d7 c3-c4 ".repeat(100);
    let game = played(
        start,
        &format!("a7-a4 c5-d5 a4-a7 d5-c5 d6-d7 c5-c4 {detour} d7-d6"),
    );
    let mut only_back = Limits::depth(1);
    only_back.search_moves = vec![game.parse_move("c4-c5").unwrap()];
    let back = search(&mut engine("Eval=simple,Skill Level=19"), &game, &only_back);
    assert_eq!(back.score(), Score::Estimate(0));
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
