//! Endgames of Nine Men's Morris to win or hold against the embedded tables.

use super::Goal;
use crate::engine::{Engine, Score, Wdl};
use crate::rules::{Referee, Rules};

/// The shortest win that is worth practising.
const FEWEST_PLIES: u16 = 7;
/// The rarest kind of position turns up about once in a thousand.
const MOST_TRIES: u32 = 200_000;

/// A kind of endgame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drill {
    pub name: &'static str,
    pub goal: Goal,
    /// The player's and the opponent's.
    stones: [usize; 2],
}

const fn drill(name: &'static str, goal: Goal, stones: [usize; 2]) -> Drill {
    Drill { name, goal, stones }
}

/// Four stones beat three at once or not at all, and nearly always draw against four.
pub const DRILLS: &[Drill] = &[
    drill("3v3-win", Goal::Win, [3, 3]),
    drill("3v4-win", Goal::Win, [3, 4]),
    drill("3v3-hold", Goal::Save, [3, 3]),
    drill("3v4-hold", Goal::Save, [3, 4]),
    drill("4v3-hold", Goal::Save, [4, 3]),
];

impl Drill {
    /// A position with the player, White, to move: a win that fits the move limit, or a draw in
    /// which most moves lose. `None` if the engine has its endgames switched off.
    pub fn position(&self, engine: &mut Engine, seed: u64) -> Option<Referee> {
        let [own, other] = self.stones;
        let mut rng = fastrand::Rng::with_seed(seed);
        let points = [
            "W".repeat(own),
            "B".repeat(other),
            ".".repeat(24 - own - other),
        ];
        let mut points: Vec<char> = points.concat().chars().collect();
        for _ in 0..MOST_TRIES {
            rng.shuffle(&mut points);
            let rings: Vec<String> = points.chunks(8).map(String::from_iter).collect();
            let fen = format!("{} w 0,0", rings.join("/"));
            let game = Referee::from_fen(Rules::default(), &fen).ok()?;
            let exact = engine.exact(&game)?;
            let fits = match (self.goal, exact.wdl) {
                (Goal::Win, Wdl::Win) => exact.plies >= Some(FEWEST_PLIES),
                (Goal::Save, Wdl::Draw) => {
                    let scores = engine.probe_scores(&game);
                    scores[scores.len() / 2].1.and_then(Score::result) == Some(Wdl::Loss)
                }
                _ => false,
            };
            if fits {
                return Some(game);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Control, Limits};
    use crate::rules::Player;

    #[test]
    fn every_drill_is_seeded_and_ends_as_it_says_with_best_play() {
        let mut engine = Engine::standalone(1);
        for (seed, drill) in (0..).zip(DRILLS) {
            let mut game = drill.position(&mut engine, seed).unwrap();
            assert_eq!(drill.position(&mut engine, seed).as_ref(), Some(&game));
            while game.outcome().is_none() {
                let report = engine.search(&game, &Limits::depth(1), &Control::new(), |_| {});
                game.play(report.best_move().unwrap()).unwrap();
            }
            let winner = (drill.goal == Goal::Win).then_some(Player::White);
            assert_eq!(game.outcome().unwrap().winner, winner, "{}", drill.name);
        }
    }
}
