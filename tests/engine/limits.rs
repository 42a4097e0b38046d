//! Limits, controls and options.

use std::time::Duration;

use super::*;

const HOUR: Duration = Duration::from_secs(3600);

fn with(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

#[test]
fn every_search_ends_with_a_move_under_the_least_limits() {
    let game = nine("d6 f4");
    let all = [
        Limits::move_time(Duration::ZERO),
        Limits::nodes(0),
        Limits::nodes(1),
        with(|limits| limits.mate = Some(1)),
        with(|limits| limits.clocks[0].remaining = Some(Duration::ZERO)),
        with(|limits| limits.clocks[1].remaining = Some(Duration::from_millis(100))),
        with(|limits| {
            limits.clocks[0].remaining = Some(Duration::from_millis(20));
            limits.clocks[0].increment = HOUR;
            (limits.moves_to_go, limits.depth) = (Some(1), Some(u32::MAX));
        }),
    ];
    for name in SEARCHES {
        for limits in &all {
            let report = search(&mut engine(&format!("Search={name}")), &game, limits);
            assert!(
                report.best_move().is_some() && report.depth >= 1,
                "{name}, {limits:?}"
            );
        }
    }
}

#[test]
fn depth_zero_is_the_default_time() {
    let report = search(&mut engine(""), &nine(""), &Limits::depth(0));
    assert!(report.elapsed >= Duration::from_secs(1) && report.depth > 1);
}

#[test]
fn node_limits_are_exact() {
    for name in SEARCHES {
        let mut engine = engine(&format!("Search={name}"));
        assert_eq!(
            search(&mut engine, &nine("d6"), &Limits::nodes(5000)).nodes,
            5000
        );
    }
}

#[test]
fn a_stop_ends_an_open_search_whenever_it_comes() {
    let limits = with(|limits| (limits.infinite, limits.move_time) = (true, Some(Duration::ZERO)));
    assert!(limits.is_open_ended() && !Limits::default().is_open_ended());
    for options in ["Search=minimax", "Search=alphabeta", "", "Threads=4"] {
        let (mut engine, control) = (engine(options), Control::new());
        let stop_at_three = |report: &Report| {
            if report.depth == 3 {
                control.stop();
            }
        };
        assert_eq!(
            engine
                .search(&nine(""), &limits, &control, stop_at_three)
                .depth,
            3
        );
        assert_eq!(engine.search(&nine(""), &limits, &control, |_| {}).depth, 1);
    }
}

#[test]
fn the_clock_of_a_ponder_search_starts_at_the_hit() {
    let limits = with(|limits| (limits.ponder, limits.move_time) = (true, Some(Duration::ZERO)));
    let control = Control::new();
    let report = engine("").search(&nine("d6"), &limits, &control, |report| {
        if report.depth == 5 {
            control.ponderhit();
        }
    });
    assert!(report.depth == 5 && report.ponder_move().is_some());
}

#[test]
fn mate_finds_the_win_or_refutes_it() {
    let game = Referee::new(Rules::new(Variant::Three));
    // Below full strength the engine does not look the answer up.
    for options in ["Search=alphabeta", "Skill Level=19"] {
        let mut engine = engine(options);
        let mut mate_in = |moves| {
            let limits = with(|limits| limits.mate = Some(moves));
            search(&mut engine, &game, &limits).score().mate_in()
        };
        assert_eq!([4, 5, u32::MAX].map(&mut mate_in), [None, Some(5), Some(5)]);
    }
}

#[test]
fn search_moves_and_multi_pv_choose_the_lines() {
    let game = nine("d6 f4");
    let moves = ["a1", "g7", "c4"].map(|text| game.parse_move(text).unwrap());
    let limits = with(|limits| (limits.depth, limits.search_moves) = (Some(3), moves.into()));
    for name in SEARCHES {
        let lines = search(
            &mut engine(&format!("Search={name},MultiPV=5")),
            &game,
            &limits,
        )
        .lines;
        assert!(lines.len() == 3 && lines.is_sorted_by(|a, b| a.score >= b.score));
        assert!(
            moves
                .iter()
                .all(|&mv| lines.iter().any(|line| line.moves[0] == mv))
        );
    }
}

#[test]
fn options_ignore_case_and_name_what_is_wrong() {
    let mut engine = engine("gAmE=TWELVE,fullboard=Loss,FLYING=False,MoveLimit=7,clear hash=");
    let rules = engine.rules();
    assert_eq!(
        (rules.variant.name(), rules.flying(), rules.move_limit()),
        ("twelve", false, 7)
    );
    let mut refusal = |name, value| engine.set_option(name, value).unwrap_err().to_string();
    assert_eq!(refusal("SkillLevel", "14"), "unknown option 'SkillLevel'");
    assert_eq!(
        refusal("threads", "99999999999999999999"),
        "bad value '99999999999999999999' for Threads: expected a whole number from 1 to 256"
    );
    assert!(refusal("Hash", "65537").contains("from 1 to 65536"));
    assert!(refusal("Eval", "").contains("one of net, classic, simple"));
    assert_eq!(
        (engine.rules(), Engine::new().rules()),
        (rules, Rules::default())
    );
}

#[test]
fn the_table_is_kept_between_searches_until_its_basis_changes() {
    let (game, limits) = (nine("d6 f4 b4"), Limits::depth(7));
    let nodes = |engine: &mut Engine, game: &Referee| search(engine, game, &limits).nodes;
    let (mut used, fresh) = (engine("Eval=simple"), nodes(&mut engine(""), &game));
    nodes(&mut used, &game);
    used.set_option("Eval", "net").unwrap();
    assert_eq!(nodes(&mut used, &game), fresh);
    assert!(nodes(&mut used, &game) < fresh);
    used.set_option("Clear Hash", "").unwrap();
    assert_eq!(nodes(&mut used, &game), fresh);
    nodes(
        &mut used,
        &played(Referee::new(Rules::new(Variant::Twelve)), "d6 f4 b4"),
    );
    assert_eq!(nodes(&mut used, &game), fresh);
}
