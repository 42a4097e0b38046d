//! Static evaluation: what a position is worth without searching.

pub mod classic;
pub mod net;
mod regional;
mod simple;
mod term;

pub use classic::Classic;
pub use simple::Simple;
pub use term::{Explain, Term};

#[cfg(test)]
pub(in crate::engine) mod tests {
    use super::*;
    use crate::cpu::Baseline;
    use crate::engine::search::Evaluator;
    use crate::rules::morris::{Regional, SYMMETRIES};
    use crate::rules::{Game, PlainPosition, Player, Position, Referee, Rules, Variant};

    /// Calls `check` with the unfinished positions of random games of every ring game.
    pub fn for_each_position(mut check: impl FnMut(Regional, Position)) {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in Variant::ALL.repeat(5) {
            if !variant.has_rings() {
                continue;
            }
            let mut rules = Rules::new(variant);
            rules.set("Flying", &rng.bool().to_string()).unwrap();
            // A game that always takes from mills refuses to keep them safe.
            let _ = rules.set("TakeFromMills", &rng.bool().to_string());
            let game = rules.regional().unwrap();
            let mut position = rules.start();
            for _ in 0..80 {
                let Some(mv) = rng.choice(game.moves(position)) else {
                    break;
                };
                check(game, position);
                position = game.play(position, mv);
            }
        }
    }

    fn checked_sum<G: Game>(
        judge: impl Evaluator<G> + Explain<G>,
        game: &G,
        position: G::Position,
    ) -> i32 {
        let sum = judge
            .terms(game, position)
            .iter()
            .map(|term| term.value)
            .sum();
        assert_eq!(judge.evaluate(Baseline, game, position), sum);
        sum
    }

    #[test]
    fn terms_add_up_to_an_evaluation_that_no_symmetry_or_colour_changes() {
        for_each_position(|game, position| {
            if position.must_pass() {
                return;
            }
            let sums = [
                checked_sum(Classic, &game, position),
                checked_sum(Simple, &game, position),
            ];
            let morris = game.morris;
            let plain = position.plain();
            for symmetry in (0..SYMMETRIES).filter(|_| game.is_plain()) {
                let stones =
                    [plain.mine(), plain.theirs()].map(|set| morris.board.image(set, symmetry));
                let image = PlainPosition::new(
                    stones,
                    [plain.my_hand(), plain.their_hand()],
                    Player::White,
                );
                assert_eq!(
                    [
                        checked_sum(Classic, &morris, image),
                        checked_sum(Simple, &morris, image)
                    ],
                    sums
                );
            }
        });
    }

    fn counts(variant: Variant, fen: &str, name: &str) -> [i32; 2] {
        let game = Referee::from_fen(Rules::new(variant), fen).unwrap();
        let terms = Classic.terms(&game.rules().regional().unwrap(), game.position());
        terms.iter().find(|term| term.name == name).unwrap().counts
    }

    #[test]
    fn classic_sees_a_running_mill_unless_the_rules_stop_it() {
        // White's d7 closes b6-d6-f6 by stepping down, and a7-d7-g7 by stepping back.
        let fen = "WWW.BB../W.W..B../.......B b 0,0";
        for name in ["open mills", "running mills", "unstoppable mill"] {
            assert_eq!(counts(Variant::Nine, fen, name), [0, 1]);
            assert_eq!(
                counts(Variant::Russian, &format!("{fen} spent=b6.d6.f6,-"), name),
                [0, 0]
            );
        }
        assert_eq!(counts(Variant::Nine, fen, "stones in mills"), [0, 3]);
        let swung = format!("{fen} lastmill=d6-d7,-");
        assert_eq!(counts(Variant::Morabaraba, &swung, "running mills"), [0, 0]);
    }
}
