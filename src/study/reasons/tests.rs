//! Checks every reason that random games give rise to, with the referee and the board's lines alone.

use std::collections::BTreeMap;

use super::forcing::{Goal, NodeBudget, first_forcing};
use super::scene::Scene;
use super::{MoveReason, Tactic, why_bad, why_good};
use crate::engine::{Engine, Score, Wdl};
use crate::rules::{Move, Player, Point, Reason, Referee, Rules, Variant};

fn after(game: &Referee, mv: Move) -> Referee {
    let mut game = game.clone();
    game.play(mv).unwrap();
    game
}

fn mover(game: &Referee) -> Player {
    game.position().side_to_move()
}

fn passed(game: &Referee) -> Referee {
    let mut setup = game.setup();
    setup.position = setup.position.plain().passed().into();
    Referee::from_setup(game.rules(), setup)
}

fn stone_lead(game: &Referee, side: Player) -> i32 {
    let position = game.position();
    let total = |side| position.stones(side).len() as i32 + i32::from(position.hand(side));
    total(side) - total(side.opponent())
}

fn is_mill(game: &Referee, mv: Move, point: &str) -> bool {
    let side = mover(game);
    let next = after(game, mv);
    let is_own = |point: &Point| next.position().stone_at(*point) == Some(side);
    let mut lines = game.rules().lines().into_iter();
    game.rules().point_name(mv.to()) == point
        && lines.any(|line| line.contains(&mv.to()) && line.iter().all(is_own))
        && stone_lead(&next, side) > stone_lead(game, side)
}

fn mills_on(game: &Referee, point: &str) -> Vec<Move> {
    let mut moves = game.legal_moves();
    moves.retain(|&mv| game.rules().point_name(mv.to()) == point && is_mill(game, mv, point));
    moves
}

/// A claim that `side` can force something.
struct Claim<'a> {
    tactic: &'a Tactic,
    side: Player,
    first_lead: i32,
}

impl Claim<'_> {
    /// Plays out every reply. The search under test only suggests which move to try first.
    fn holds(&self, engine: &mut Engine, game: &Referee, moves_left: u32) -> bool {
        if let Some(outcome) = game.outcome() {
            let needs_block = matches!(self.tactic, Tactic::Blockade { .. });
            return outcome.winner == Some(self.side)
                && (!needs_block || outcome.reason == Reason::Blocked);
        }
        let mut moves = game.legal_moves();
        if mover(game) != self.side {
            let may_hold = moves_left > 0 || stone_lead(game, self.side) > self.first_lead;
            return may_hold
                && (moves.iter()).all(|&mv| self.holds(engine, &after(game, mv), moves_left));
        }
        if self.has_its_stone(engine, game) {
            return true;
        }
        if moves_left == 0 {
            return false;
        }
        let goal = match self.tactic {
            Tactic::Win { .. } => Goal::Win,
            Tactic::Blockade { .. } => Goal::Blockade,
            _ => Goal::Stone,
        };
        let scene = Scene::of(game);
        let suggest = |n| first_forcing(&scene, &moves, goal, n, &mut NodeBudget(50_000)).ok()?;
        let suggestion = (1..=moves_left).find_map(suggest);
        moves.sort_by_key(|&mv| (Some(mv) != suggestion, mv.capture().is_none()));
        (moves.iter()).any(|&mv| self.holds(engine, &after(game, mv), moves_left - 1))
    }

    fn has_its_stone(&self, engine: &mut Engine, game: &Referee) -> bool {
        let has_gained = stone_lead(game, self.side) > self.first_lead;
        match self.tactic {
            Tactic::WinsStone { .. } => has_gained,
            Tactic::DecisiveStone { .. } => {
                has_gained && {
                    let mut scores = engine.probe_scores(game).into_iter();
                    scores.any(|(_, score)| matches!(score, Some(Score::Win(_) | Score::Won)))
                }
            }
            _ => false,
        }
    }
}

fn does(engine: &mut Engine, game: &Referee, mv: Move, tactic: &Tactic) -> bool {
    let next = after(game, mv);
    let ending = next.outcome().map(|outcome| outcome.reason);
    let from = |mv: &Move| mv.from().map(|point| game.rules().point_name(point));
    match tactic {
        Tactic::Win { moves }
        | Tactic::Blockade { moves }
        | Tactic::WinsStone { moves }
        | Tactic::DecisiveStone { moves } => {
            let side = mover(game);
            let first_lead = stone_lead(game, side);
            let claim = Claim {
                tactic,
                side,
                first_lead,
            };
            claim.holds(engine, &next, moves - 1)
        }
        Tactic::Mill { point } => is_mill(game, mv, point),
        Tactic::DoubleThreat { points } => {
            let is_threat = |point: &String| !mills_on(&passed(&next), point).is_empty();
            points[0] != points[1] && points.iter().all(is_threat)
        }
        Tactic::DoubleMill {
            points: [home, away],
        } => mills_on(&passed(&next), away).iter().any(|swing| {
            let back = mills_on(&passed(&after(&passed(&next), *swing)), home);
            from(swing) == Some(home) && back.iter().any(|mv| from(mv) == Some(away))
        }),
        Tactic::Repetition => ending == Some(Reason::Repetition),
        Tactic::MoveLimit => ending == Some(Reason::MoveLimit),
    }
}

fn free_slides(game: &Referee, side: Player) -> u32 {
    let position = game.position();
    let targets = (position.stones(side)).flat_map(|point| game.rules().neighbours(point));
    targets
        .filter(|&it| position.stone_at(it).is_none())
        .count() as u32
}

fn slides_to_mill(game: &Referee, side: Player) -> u32 {
    let rules = game.rules();
    let distance = |from: Point, to: Point| {
        let mut reached = vec![from];
        let mut steps = 0;
        while !reached.contains(&to) {
            reached = Vec::from_iter(reached.iter().flat_map(|&it| rules.neighbours(it)));
            reached.sort();
            reached.dedup();
            steps += 1;
        }
        steps
    };
    fn fill(line: &[Point], stones: &[Point], distance: &dyn Fn(Point, Point) -> u32) -> u32 {
        let Some((&target, rest)) = line.split_first() else {
            return 0;
        };
        let with = |&stone: &Point| {
            let others = Vec::from_iter(stones.iter().copied().filter(|&it| it != stone));
            distance(stone, target) + fill(rest, &others, distance)
        };
        stones.iter().map(with).min().unwrap()
    }
    let stones = Vec::from_iter(game.position().stones(side));
    let lines = rules.lines().into_iter();
    lines
        .map(|line| fill(&line, &stones, &distance))
        .min()
        .unwrap()
}

fn is_true(engine: &mut Engine, game: &Referee, mv: Move, reason: &MoveReason) -> bool {
    let side = mover(game);
    let next = after(game, mv);
    let after_text = |text: &str| after(game, game.parse_move(text).unwrap());
    let result = |engine: &mut Engine, game: &Referee| {
        let scores = engine.probe_scores(game);
        scores.iter().find(|it| it.0 == mv)?.1?.result()
    };
    match reason {
        MoveReason::Achieves { tactic } => does(engine, game, mv, tactic),
        MoveReason::Prevents { threat, tactic } => {
            let before = passed(game);
            let still = next.parse_move(threat).ok();
            does(engine, &before, before.parse_move(threat).unwrap(), tactic)
                && !still.is_some_and(|threat| does(engine, &next, threat, tactic))
        }
        MoveReason::Allows { reply, tactic } => {
            mover(&next) != side && does(engine, &next, next.parse_move(reply).unwrap(), tactic)
        }
        MoveReason::Misses { better, tactic } => {
            does(engine, game, game.parse_move(better).unwrap(), tactic)
        }
        MoveReason::LeavesMillOpen { point } => {
            mover(&next) != side
                && !mills_on(&passed(game), point).is_empty()
                && !mills_on(&next, point).is_empty()
        }
        MoveReason::OutOfTime => {
            let rules = game.rules().without_move_limit();
            let unlimited = Referee::from_setup(rules, game.setup());
            result(engine, game) == Some(Wdl::Draw)
                && result(&mut Engine::standalone(1), &unlimited) == Some(Wdl::Win)
        }
        MoveReason::Scatters {
            slides,
            better,
            better_slides,
        } => {
            slides_to_mill(&next, side) == *slides
                && slides_to_mill(&after_text(better), side) == *better_slides
        }
        MoveReason::Cramps {
            slides,
            better,
            better_slides,
        } => {
            let count = |game: &Referee| [side, side.opponent()].map(|it| free_slides(game, it));
            count(&next) == *slides && count(&after_text(better)) == *better_slides
        }
    }
}

/// Every game from its start and under a short move limit, and endgames that the tables know.
fn starts() -> Vec<Referee> {
    let mut games = Vec::new();
    for &variant in Variant::ALL {
        let mut rules = Rules::new(variant);
        games.push(Referee::new(rules));
        rules.set("MoveLimit", "6").unwrap();
        games.push(Referee::new(rules));
    }
    for fen in [
        "W.BB.W.B/...W..../........ w 0,0 90 200",
        "....W.../W.BB.B../W...W... w 0,0",
        "B..BW..W/WB.B...B/...B...W w 0,0",
        "WB.W.B.B/WWWB.WBW/WBBW...B b 0,0",
        "WW.B.B../..W.W..B/.W..B.W. w 0,0",
    ] {
        let game = Referee::from_fen(Rules::default(), fen).unwrap();
        games.extend(vec![game; 8]);
    }
    games
}

#[test]
fn no_stated_reason_is_false() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut engine = Engine::standalone(1);
    let mut moves = 0;
    let mut kinds = BTreeMap::<String, u32>::new();
    for mut game in starts() {
        while game.outcome().is_none() && game.moves().len() < 70 {
            // What is said must be true of any two moves, whichever is really the better.
            let played = rng.choice(game.legal_moves()).unwrap();
            let other = rng.choice(game.legal_moves()).unwrap();
            let good = why_good(&game, played);
            let bad = why_bad(&mut engine, &game, played, other);
            for reason in good.into_iter().chain(bad) {
                let rules = game.rules();
                assert!(
                    is_true(&mut engine, &game, played, &reason),
                    "{}, {}, {}: {reason}",
                    rules.summary(),
                    game.fen(),
                    rules.move_text(played)
                );
                let fields = serde_json::to_value(&reason).unwrap();
                for kind in [&fields["kind"], &fields["tactic"]["kind"]] {
                    *kinds.entry(kind.as_str().unwrap_or("").into()).or_default() += 1;
                }
            }
            game.play(played).unwrap();
            moves += 1;
        }
    }
    kinds.remove("");
    assert!(moves > 2000 && kinds.len() >= 15, "{moves}: {kinds:?}");
}

#[test]
fn the_plainest_reason_is_given() {
    let mut engine = Engine::standalone(1);
    for (opening, played, better, expected) in [
        (
            "a1 b6 d1",
            "e4",
            "g1",
            "It leaves the opponent's mill on g1 open.",
        ),
        (
            "a1 b6 d1 e4",
            "c3",
            "g1xb6",
            "It misses g1xb6, which closes a mill on g1.",
        ),
        (
            "a4 e5 d1",
            "c3",
            "a1",
            "It allows a1, which threatens mills on both a7 and g1.",
        ),
    ] {
        let mut game = Referee::new(Rules::default());
        for text in opening.split(' ') {
            game.play(game.parse_move(text).unwrap()).unwrap();
        }
        let [played, better] = [played, better].map(|text| game.parse_move(text).unwrap());
        let reason = why_bad(&mut engine, &game, played, better);
        assert_eq!(reason.unwrap().to_string(), expected);
    }
}
