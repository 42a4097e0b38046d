//! Levels and variety.

use std::collections::HashSet;

use moara::Player;

use super::*;

fn choice(engine: &mut Engine, game: &Referee, nodes: u64) -> Move {
    let report = engine.search(game, &Limits::nodes(nodes), &Control::new(), |_| {});
    report.best_move().unwrap()
}

fn at_level(level: u32) -> impl FnMut(&Referee, u32) -> Move {
    let mut engine = engine(&format!("Skill Level={level}"));
    move |game, seed| {
        engine.set_option("Seed", &seed.to_string()).unwrap();
        choice(&mut engine, game, 20_000)
    }
}

/// The first player's wins and losses in so many games, with the colours alternating.
fn duel(
    games: u32,
    mut first: impl FnMut(&Referee, u32) -> Move,
    mut second: impl FnMut(&Referee, u32) -> Move,
) -> (u32, u32) {
    let (mut wins, mut losses) = (0, 0);
    for seed in 1..=games {
        let (mut game, colour) = (nine(""), [Player::White, Player::Black][seed as usize % 2]);
        while game.outcome().is_none() {
            let is_first = game.position().side_to_move() == colour;
            game.play(if is_first {
                first(&game, seed)
            } else {
                second(&game, seed)
            })
            .unwrap();
        }
        let winner = game.outcome().unwrap().winner;
        wins += u32::from(winner == Some(colour));
        losses += u32::from(winner == Some(colour.opponent()));
    }
    (wins, losses)
}

#[test]
fn a_greedy_player_beats_level_zero_a_fair_share_of_the_time() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut greedy = |game: &Referee, _| {
        let captures = game
            .legal_moves()
            .into_iter()
            .filter(|mv| mv.capture().is_some());
        rng.choice(captures.collect::<Vec<_>>())
            .unwrap_or_else(|| random_move(game, &mut rng))
    };
    let (wins, losses) = duel(200, at_level(0), &mut greedy);
    assert!(losses >= 60 && wins >= 40, "won {wins} and lost {losses}");
    assert!(duel(20, at_level(10), &mut greedy).0 >= 18);
}

#[test]
fn each_fifth_level_beats_the_one_five_below() {
    for level in [5, 10, 15] {
        let (wins, losses) = duel(12, at_level(level), at_level(level - 5));
        assert!(
            wins >= losses + 4,
            "level {level} won {wins} and lost {losses}"
        );
    }
}

#[test]
fn a_low_level_overlooks_a_threat_only_sometimes() {
    let game = nine("d6 a1 f4 d1");
    let block = game.parse_move("g1").unwrap();
    let blocks = |level| {
        let mut player = at_level(level);
        (1..=100)
            .filter(|&seed| player(&game, seed) == block)
            .count()
    };
    let (beginner, improver) = (blocks(0), blocks(7));
    assert!(
        beginner >= 5 && improver > 2 * beginner && improver < 100,
        "{beginner}, {improver}"
    );
}

#[test]
fn a_rating_takes_the_place_of_the_level_only_on_request() {
    let game = nine(BASE);
    let depth = |options: &str| search(&mut engine(options), &game, &Limits::depth(9)).depth;
    let options = Engine::options().iter();
    let mut kinds = options.filter(|it| it.name == "UCI_Elo").map(|it| it.kind);
    let Some(moara::OptionKind::Spin { min, max, .. }) = kinds.next() else {
        panic!("UCI_Elo is a number");
    };
    assert_eq!(depth(&format!("UCI_Elo={min}")), 9);
    let limited = |elo| {
        depth(&format!(
            "Skill Level=5,UCI_LimitStrength=true,UCI_Elo={elo}"
        ))
    };
    assert_eq!([limited(min), limited(max)], [1, 9]);
    assert!((3..=4).contains(&limited(1500)));
}

fn opening(options: &str) -> Referee {
    let (mut engine, mut game) = (engine(options), nine(""));
    for _ in 0..4 {
        game.play(choice(&mut engine, &game, 5000)).unwrap();
    }
    game
}

#[test]
fn variety_gives_sound_openings_that_differ_beyond_symmetry() {
    let (mut judge, mut shapes) = (engine(""), HashSet::new());
    let classic = engine("Eval=classic");
    for seed in 1..=20 {
        let options = format!("Variety=10,Seed={seed}");
        let game = opening(&options);
        assert_eq!(game, opening(&options));
        let score = search(&mut judge, &game, &Limits::depth(8)).score();
        assert!(
            (Score::Estimate(-75)..Score::Estimate(75)).contains(&score),
            "{score}"
        );
        // Symmetric images have the same evaluation, term by term.
        let terms = classic.explain(&game).into_iter();
        shapes.insert(terms.map(|term| term.counts).collect::<Vec<_>>());
    }
    assert!(shapes.len() >= 4, "{} openings", shapes.len());
}

#[test]
fn the_seed_matters_only_with_variety_and_none_means_a_fresh_one() {
    assert_eq!(opening("Seed=1"), opening("Seed=2"));
    let first = opening("Variety=15");
    assert!((0..30).any(|_| opening("Variety=15") != first));
}
