use std::collections::HashSet;

use super::patterns::{closing_slides, pairing_points};
use super::*;
use crate::cpu::Baseline;
use crate::engine::search::{Evaluator, MoveOrder};
use crate::rules::morris::{Morris, SYMMETRIES};
use crate::rules::{Game, Move, Player, Point, Referee, Rules, Variant, points};

/// Calls `check` with the positions of random games on every ring board, under mixed house rules.
fn for_each_position(mut check: impl FnMut(&Morris, Position)) {
    let mut rng = fastrand::Rng::with_seed(1);
    for variant in [
        Variant::Nine,
        Variant::Twelve,
        Variant::Lasker,
        Variant::Six,
    ]
    .repeat(12)
    {
        let mut rules = Rules::new(variant);
        (rules.flying, rules.take_from_mills) = (rng.bool(), rng.bool());
        let mut game = Referee::new(rules);
        while game.outcome().is_none() {
            check(&rules.morris().unwrap(), game.position());
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
        }
    }
}

#[test]
fn captures_and_quiet_moves_are_the_legal_moves() {
    let mut earlier = Vec::new();
    for_each_position(|game, position| {
        let mut staged = Vec::new();
        let mut note = |mv: Move, order_score: i32, captures| {
            assert!(mv.capture().is_some() == captures && order_score.abs() < 16_000);
            staged.push(mv);
        };
        game.for_each_capture(position, |mv, order_score| note(mv, order_score, true));
        game.for_each_quiet(position, |mv, order_score| note(mv, order_score, false));
        let legal: HashSet<_> = game.moves(position).into_iter().collect();
        assert!(staged.len() == legal.len() && legal == staged.iter().copied().collect());

        earlier.extend(
            staged
                .iter()
                .flat_map(|&mv| [mv, mv.step().taking(Point(3))]),
        );
        for &mv in earlier.iter().rev().take(300) {
            assert_eq!(game.is_legal(position, mv), legal.contains(&mv));
        }
    });
}

#[test]
fn patterns_match_trying_each_move() {
    for_each_position(|game, position| {
        let (board, mine, empty) = (game.board, position.mine(), game.empty(position));
        let (closing, (twos, forks)) = (
            closing_slides(board, mine, empty),
            pairing_points(board, mine, empty),
        );
        for to in points(empty) {
            let mut sources = points(mine & board.neighbours(to.bit()));
            let closes = sources.any(|from| board.closes_mill(mine ^ from.bit(), to));
            assert_eq!(closing & to.bit() != 0, closes);
            let pairs =
                points(mine).filter(|stone| board.completions(stone.bit() | to.bit()) & empty != 0);
            let pairs = pairs.count();
            assert_eq!(
                (twos & to.bit() != 0, forks & to.bit() != 0),
                (pairs > 0, pairs > 1)
            );
        }
    });
}

#[test]
fn terms_add_up_to_an_evaluation_that_no_symmetry_or_colour_changes() {
    fn check(
        evaluation: impl Evaluator<Morris> + Explain<Morris>,
        game: &Morris,
        position: Position,
    ) {
        let sum: i32 = evaluation
            .terms(game, position)
            .iter()
            .map(|term| term.value)
            .sum();
        for symmetry in 0..SYMMETRIES {
            let stones =
                [position.mine(), position.theirs()].map(|set| game.board.image(set, symmetry));
            let hands = [position.my_hand(), position.their_hand()];
            let image = Position::new(stones, hands, Player::White);
            assert_eq!(evaluation.evaluate(Baseline, game, image), sum);
        }
    }
    for_each_position(|game, position| {
        check(Classic, game, position);
        check(Simple, game, position);
    });
}

#[test]
fn classic_sees_a_running_mill() {
    // White's d7 closes b6-d6-f6 by stepping down, and a7-d7-g7 by stepping back.
    let game = Referee::from_fen(Rules::default(), "WWW.BB../W.W..B../.......B b 0,0").unwrap();
    let terms = Classic.terms(&game.rules().morris().unwrap(), game.position());
    let counts = |name| terms.iter().find(|term| term.name == name).unwrap().counts;
    let names = [
        "stones in mills",
        "open mills",
        "running mills",
        "unstoppable mill",
    ];
    assert_eq!(names.map(counts), [[0, 3], [0, 1], [0, 1], [0, 1]]);
}
