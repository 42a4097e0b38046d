//! `Skill Level`: weakens the engine by the kinds of error that people make.

use fastrand::Rng;

use crate::engine::search::{RootMove, Task, Value};
use crate::rules::{Move, Position, Rules, Setup, State};

/// The level with no handicap.
pub const FULL_STRENGTH: u32 = 20;

/// Lower levels judge positions as people do, by the classic evaluation.
pub const FIRST_WITH_NETWORK: u32 = 15;

/// What holds one level back.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// Short sight: the plies and the positions that it can look at.
    depth: u32,
    nodes: u64,
    /// How often, in a hundred moves, it overlooks the opponent's mills, and its own.
    misses_threats: u32,
    misses_mills: u32,
    /// By how many hundredths of a stone it may overrate a move.
    pub misjudgement: Value,
}

/// For each level: depth, misses of threats, misses of mills, and misjudgement.
#[rustfmt::skip]
const LEVELS: [(u32, u32, u32, Value); FULL_STRENGTH as usize] = [
    (1, 70, 45, 160), (1, 55, 30, 130), (1, 42, 20, 110), (2, 32, 12, 95), (2, 24, 7, 80),
    (2, 17, 4, 70),   (3, 12, 2, 60),   (3, 8, 1, 52),    (4, 5, 0, 45),   (4, 3, 0, 38),
    (5, 2, 0, 32),    (5, 1, 0, 27),    (6, 0, 0, 22),    (7, 0, 0, 18),   (8, 0, 0, 14),
    (9, 0, 0, 11),    (10, 0, 0, 8),    (12, 0, 0, 6),    (14, 0, 0, 4),   (16, 0, 0, 2),
];

/// The random numbers for one move. They depend on nothing else, so a game can be replayed from any point.
pub fn move_rng(seed: u64, setup: Setup) -> Rng {
    let game = Rng::with_seed(seed).u64(..);
    Rng::with_seed(game ^ setup.position.key() ^ u64::from(setup.plies))
}

/// The most that `Variety` may give up. It is wider for each side's first stone, which the
/// evaluation has strong views on and the result of the game hardly depends on.
pub fn variety_margin(variety: Value, position: Position) -> Value {
    let is_first_stone =
        position.plain().mine() == 0 && position.plain().theirs().count_ones() <= 1;
    variety * if is_first_stone { 4 } else { 1 }
}

impl Handicap {
    pub fn of_level(level: u32) -> Option<Self> {
        let &(depth, misses_threats, misses_mills, misjudgement) = LEVELS.get(level as usize)?;
        Some(Self {
            depth,
            nodes: 500 << (level / 2),
            misses_threats,
            misses_mills,
            misjudgement,
        })
    }

    /// Limits the search, on one thread so that no machine plays the level better than another,
    /// and hides the moves that the player overlooks this turn. Returns whether there are any.
    pub fn impose(&self, task: &mut Task, rules: Rules, rng: &mut Rng) -> bool {
        task.budget.depth = task.budget.depth.min(self.depth);
        task.budget.nodes = task.budget.nodes.min(self.nodes);
        task.threads = 1;
        let position = task.path.root::<Position>();
        let all_moves = task.moves.len();
        if rng.u32(..100) < self.misses_mills {
            overlook(&mut task.moves, |mv| makes_line(rules, position, mv));
        }
        if rng.u32(..100) < self.misses_threats && task.moves.len() > 1 {
            let passed = position.plain().passed().into();
            let mut threats = rules.moves(passed);
            threats.retain(|&mv| makes_line(rules, passed, mv));
            overlook(&mut task.moves, |mv| {
                let blocks = threats.iter().any(|threat| threat.to() == mv.to());
                blocks && !makes_line(rules, position, mv)
            });
        }
        task.moves.len() < all_moves
    }
}

/// Whether the move takes a stone, from the board or the hand, or wins on the spot.
fn makes_line(rules: Rules, position: Position, mv: Move) -> bool {
    let mover = position.side_to_move();
    let next = rules.play(position, mv);
    let takes_from_hand = next.hand(mover.opponent()) < position.hand(mover.opponent());
    let winner = rules.outcome(next).and_then(|end| end.winner);
    mv.capture().is_some() || takes_from_hand || winner == Some(mover)
}

/// Drops the moves that go unseen, unless there is no other.
fn overlook(moves: &mut Vec<RootMove>, is_unseen: impl Fn(Move) -> bool) {
    if !moves.iter().all(|it| is_unseen(it.mv)) {
        moves.retain(|it| !is_unseen(it.mv));
    }
}
