//! Puzzles with proven answers, and endgame drills. A puzzle carries all that the tables say of
//! it, so it needs no table to be played.

mod drills;
mod mining;
mod text;
mod theme;

use std::sync::LazyLock;

pub use drills::DRILLS;
pub use mining::Miner;
pub use theme::Theme;

use crate::engine::embedded::embedded_file;
use crate::engine::{Control, Engine, EvalKind, Limits, Wdl};
use crate::rules::{Move, Player, Referee, Rules, Variant};
use crate::tablebase::Bundle;

/// The greatest difficulty.
pub const HARDEST: u8 = 10;
/// The plies that show how a refutation goes on, and the depth of the search that finds them.
const SEQUEL_PLIES: usize = 4;
const SEQUEL_DEPTH: u32 = 8;

/// What the player is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Win,
    /// Hold the draw.
    Save,
}

impl Goal {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Save => "save",
        }
    }
}

/// A position of a game under its standard rules, with the moves that keep its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub goal: Goal,
    pub theme: Theme,
    /// The plies of search that its hardest step takes, from 1 to [`HARDEST`].
    pub difficulty: u8,
    start: Referee,
    steps: Vec<Step>,
}

/// One turn of the player's.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Step {
    /// Only the last step may have several.
    right: Vec<Move>,
    /// The last step has none.
    reply: Option<Move>,
    /// Between them they answer every other move.
    refutations: Vec<Refutation>,
}

/// The tables' best reply to some wrong moves, which leaves the player with `result`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Refutation {
    /// Empty for all the moves that no earlier refutation names.
    wrong: Vec<Move>,
    result: Wdl,
    reply: Move,
}

/// What a puzzle says to a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Right {
        reply: Move,
    },
    Solved,
    Wrong {
        /// What the move leaves the player with.
        result: Wdl,
        /// The tables' best reply, and then the play that a search expects.
        refutation: Vec<Move>,
    },
}

impl Puzzle {
    /// The game at the puzzle's start. The player is to move.
    pub fn game(&self) -> Referee {
        self.start.clone()
    }

    /// The moves of both sides.
    pub fn solution(&self) -> Vec<Move> {
        let turns = self
            .steps
            .iter()
            .map(|step| [Some(step.right[0]), step.reply]);
        turns.flatten().flatten().collect()
    }

    pub fn phase(&self) -> &'static str {
        phase(&self.start)
    }

    /// Judges a legal move, made after `step` right ones.
    pub fn judge(&self, step: usize, mv: Move) -> Answer {
        let Some(asked) = self.steps.get(step) else {
            return Answer::Solved;
        };
        let answers = |it: &&Refutation| it.wrong.is_empty() || it.wrong.contains(&mv);
        let refutation = asked.refutations.iter().find(answers);
        let Some(&Refutation { result, reply, .. }) =
            refutation.filter(|_| !asked.right.contains(&mv))
        else {
            return (asked.reply).map_or(Answer::Solved, |reply| Answer::Right { reply });
        };
        let mut game = self.game();
        let mut refutation = vec![reply];
        let mut line = self
            .solution()
            .into_iter()
            .take(2 * step)
            .chain([mv, reply]);
        if line.all(|mv| game.play(mv).is_ok()) {
            let limits = Limits::depth(SEQUEL_DEPTH);
            let report = examiner().search(&game, &limits, &Control::new(), |_| {});
            refutation.extend(report.lines[0].moves.iter().take(SEQUEL_PLIES));
        }
        Answer::Wrong { result, refutation }
    }
}

/// The puzzles that are built in, always in the same order.
pub fn embedded(variant: Variant) -> &'static [Puzzle] {
    fn read(variant: Variant, lines: &[u8]) -> Vec<Puzzle> {
        let read = |line| Puzzle::read(Rules::new(variant), line).expect("a test reads them all");
        String::from_utf8_lossy(lines).lines().map(read).collect()
    }
    static NINE: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| read(Variant::Nine, embedded_file!("puzzles/nine.tsv")));
    static TWELVE: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| read(Variant::Twelve, embedded_file!("puzzles/twelve.tsv")));
    static MORABARABA: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        read(
            Variant::Morabaraba,
            embedded_file!("puzzles/morabaraba.tsv"),
        )
    });
    match variant {
        Variant::Nine => &NINE,
        Variant::Twelve => &TWELVE,
        Variant::Morabaraba => &MORABARABA,
        _ => &[],
    }
}

/// How many puzzles are built in. The static site knows that before it has downloaded them.
pub fn count(variant: Variant) -> usize {
    const fn lines(mut text: &[u8]) -> usize {
        let mut lines = 0;
        while let [first, rest @ ..] = text {
            lines += (*first == b'\n') as usize;
            text = rest;
        }
        lines
    }
    match variant {
        Variant::Nine => const { lines(include_bytes!("../../../data/puzzles/nine.tsv")) },
        Variant::Twelve => const { lines(include_bytes!("../../../data/puzzles/twelve.tsv")) },
        Variant::Morabaraba => {
            const { lines(include_bytes!("../../../data/puzzles/morabaraba.tsv")) }
        }
        _ => 0,
    }
}

/// The index of an embedded puzzle, at random among those nearest to `difficulty` that are left.
pub fn choose(
    variant: Variant,
    difficulty: u8,
    seed: u64,
    skip: impl Fn(usize) -> bool,
) -> Option<usize> {
    let puzzles = embedded(variant);
    let mut rng = fastrand::Rng::with_seed(seed);
    let left = (0..puzzles.len()).filter(|&index| !skip(index));
    left.min_by_key(|&index| (puzzles[index].difficulty.abs_diff(difficulty), rng.u64(..)))
}

/// `placing`, `sliding` or `flying`.
pub fn phase(game: &Referee) -> &'static str {
    let position = game.position();
    let any_side = |holds: &dyn Fn(Player) -> bool| Player::BOTH.into_iter().any(holds);
    if any_side(&|side| position.hand(side) > 0) {
        "placing"
    } else if any_side(&|side| position.stones(side).count() == 3)
        && game.rules().regional().is_some_and(|it| it.morris.flying)
    {
        "flying"
    } else {
        "sliding"
    }
}

/// An engine that must find everything by search, with the evaluation that is most like a person's.
fn examiner() -> Engine {
    let mut engine = Engine::standalone(1);
    engine.use_embedded(Bundle::Opening, false);
    engine.use_embedded(Bundle::Endgames, false);
    engine.settings.evaluation = EvalKind::Classic;
    engine
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds a puzzle against an engine's tables. Gives the number of moves that they prove, and of
    /// all its moves, or `None` if they contradict it.
    fn check(engine: &mut Engine, puzzle: &Puzzle) -> Option<[usize; 2]> {
        let goal = match puzzle.goal {
            Goal::Win => Wdl::Win,
            Goal::Save => Wdl::Draw,
        };
        let mut game = puzzle.game();
        let [mut proven, mut all] = [0, 0];
        for step in &puzzle.steps {
            for (mv, exact) in engine.probe(&game) {
                let mut next = game.clone();
                next.play(mv).unwrap();
                let mut refutations = step.refutations.iter();
                let refuted = refutations.find(|it| it.wrong.is_empty() || it.wrong.contains(&mv));
                let refuted = refuted.filter(|_| !step.right.contains(&mv));
                let result = refuted.map_or(goal, |it| it.result);
                let mut results = vec![exact];
                if let Some(refuted) = refuted {
                    next.play(refuted.reply).unwrap();
                    results.push(engine.exact(&next));
                }
                if results.into_iter().flatten().any(|it| it.wdl != result) {
                    return None;
                }
                proven += usize::from(exact.is_some());
                all += 1;
            }
            for mv in [step.right[0]].into_iter().chain(step.reply) {
                game.play(mv).unwrap();
            }
        }
        Some([proven, all])
    }

    /// Checks every embedded puzzle, and gives the totals of [`check`].
    fn check_all(engine: &mut Engine) -> [usize; 2] {
        let mut totals = [0, 0];
        let mut wrong = Vec::new();
        for puzzle in Variant::ALL.iter().copied().flat_map(embedded) {
            let line = puzzle.to_string();
            assert_eq!(
                Puzzle::read(puzzle.start.rules(), &line).as_ref(),
                Some(puzzle)
            );
            match check(engine, puzzle) {
                Some([proven, all]) => totals = [totals[0] + proven, totals[1] + all],
                None => wrong.push(puzzle.start.fen()),
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
        totals
    }

    #[test]
    fn every_puzzle_answers_each_legal_move_and_agrees_with_the_embedded_tables() {
        let [proven, _] = check_all(&mut Engine::standalone(1));
        assert!(embedded(Variant::Nine).len() >= 1000 && proven > 2000);
        assert!(
            embedded(Variant::Twelve)
                .iter()
                .any(|it| it.phase() == "placing")
        );
    }

    #[test]
    #[ignore = "needs the tables of nine, twelve and morabaraba in MOARA_TEST_TABLES"]
    fn the_full_tables_prove_every_move_of_every_puzzle() {
        let mut engine = Engine::standalone(1);
        engine.set_table_path(&std::env::var("MOARA_TEST_TABLES").unwrap());
        let [proven, all] = check_all(&mut engine);
        assert_eq!(proven, all);
    }

    #[test]
    fn a_puzzle_is_served_at_its_level_solved_and_refuted() {
        for difficulty in 1..=HARDEST {
            let index = choose(Variant::Nine, difficulty, 1, |_| false).unwrap();
            let another = choose(Variant::Nine, difficulty, 1, |seen| seen == index);
            let puzzle = &embedded(Variant::Nine)[index];
            assert!(puzzle.difficulty == difficulty && another != Some(index));
            for (step, turn) in puzzle.solution().chunks(2).enumerate() {
                let reply = turn.get(1).map(|&reply| Answer::Right { reply });
                assert_eq!(puzzle.judge(step, turn[0]), reply.unwrap_or(Answer::Solved));
            }
            let mut game = puzzle.game();
            let right = puzzle.solution()[0];
            let wrong = game
                .legal_moves()
                .into_iter()
                .find(|&mv| mv != right)
                .unwrap();
            let Answer::Wrong { refutation, .. } = puzzle.judge(0, wrong) else {
                panic!("{puzzle} takes a wrong move");
            };
            assert!(
                [wrong]
                    .iter()
                    .chain(&refutation)
                    .all(|&mv| game.play(mv).is_ok())
            );
        }
        assert_eq!(choose(Variant::Six, 1, 1, |_| false), None);
    }
}
