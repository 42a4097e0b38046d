//! `Skill Level`: weakens the engine by the kinds of error that people make.

use fastrand::Rng;

use crate::engine::search::{RootMove, Task, Value};
use crate::rules::{Move, Position, Rules, Setup, State};

/// The level with no handicap.
pub const FULL_STRENGTH: u32 = 20;

/// Lower levels judge positions only as people do, by the classic evaluation.
pub const FIRST_WITH_NETWORK: f32 = 16.0;

/// The Elo of each level and its 95% margin, as `scripts/levels.sh` measures them.
#[rustfmt::skip]
pub const LEVEL_RATINGS: [(u32, u32); FULL_STRENGTH as usize + 1] = [
    (720, 66), (812, 62), (889, 59), (963, 55), (1040, 51), (1125, 46), (1203, 41),
    (1260, 35), (1345, 28), (1418, 20), (1500, 0), (1589, 18), (1660, 26), (1743, 35),
    (1800, 43), (1880, 49), (1971, 58), (2085, 69), (2171, 79), (2239, 88), (2373, 93),
];
pub const LEAST_ELO: u32 = LEVEL_RATINGS[0].0;
pub const MOST_ELO: u32 = LEVEL_RATINGS[FULL_STRENGTH as usize].0;

/// What holds one level back. Shares are percentages of its turns.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// Short sight: the plies that it looks ahead, on average.
    depth: f32,
    /// How often it overlooks the opponent's mills, and its own.
    misses_threats: f32,
    misses_mills: f32,
    /// By how many hundredths of a stone it may overrate a move, while placing and after.
    misjudgement: [f32; 2],
    /// How often it sees a position as the network does.
    insight: f32,
}

const fn level(
    depth: f32,
    misses_threats: f32,
    misses_mills: f32,
    misjudgement: [f32; 2],
    insight: f32,
) -> Level {
    Level {
        depth,
        misses_threats,
        misses_mills,
        misjudgement,
        insight,
    }
}

#[rustfmt::skip]
const LEVELS: [Level; FULL_STRENGTH as usize] = [
    level( 1.0, 70.0, 45.0, [160.0, 160.0],  0.0),
    level( 1.0, 56.0, 33.0, [136.0, 136.0],  0.0),
    level( 1.0, 45.0, 23.0, [116.0, 116.0],  0.0),
    level( 1.2, 38.0, 17.0, [103.0, 103.0],  0.0),
    level( 1.5, 32.0, 13.0, [ 94.0,  94.0],  0.0),
    level( 1.8, 27.0,  9.0, [ 85.0,  85.0],  0.0),
    level( 2.1, 22.0,  6.0, [ 77.0,  77.0],  0.0),
    level( 2.4, 19.0,  5.0, [ 76.0,  72.0],  0.0),
    level( 2.9, 12.0,  2.0, [ 70.0,  60.0],  0.0),
    level( 3.3,  8.0,  1.0, [ 67.0,  48.0],  0.0),
    level( 3.7,  5.0,  0.0, [ 66.0,  42.0],  0.0),
    level( 4.3,  3.0,  0.0, [ 50.0,  38.0],  0.0),
    level( 4.9,  2.0,  0.0, [ 41.0,  35.0],  0.0),
    level( 5.6,  1.0,  0.0, [ 29.0,  34.0],  0.0),
    level( 6.3,  0.0,  0.0, [ 20.0,  34.0],  0.0),
    level( 7.7,  0.0,  0.0, [ 15.0,  20.0],  0.0),
    level( 9.0,  0.0,  0.0, [ 12.0,  12.0], 20.0),
    level(10.0,  0.0,  0.0, [ 10.0,  10.0], 40.0),
    level(11.0,  0.0,  0.0, [  8.0,   8.0], 57.0),
    level(12.0,  0.0,  0.0, [  6.0,   6.0], 72.0),
];

/// The level, with its fraction, that has this rating.
pub fn level_of_rating(elo: u32) -> f32 {
    let steps = LEVEL_RATINGS.windows(2).map(|pair| {
        let above = elo.saturating_sub(pair[0].0) as f32;
        (above / (pair[1].0 - pair[0].0) as f32).min(1.0)
    });
    steps.sum()
}

/// Rounds up as often as the fraction says, so that the mean is right.
fn dithered(number: f32, rng: &mut Rng) -> u32 {
    number as u32 + u32::from(rng.f32() < number.fract())
}

/// What holds a level back in one turn.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    depth: u32,
    nodes: u64,
    misses_threats: bool,
    misses_mills: bool,
    pub misjudgement: Value,
    pub has_insight: bool,
}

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
    /// Draws this turn's slips. Between two levels, each turn is played at one of them.
    pub fn draw(strength: f32, position: Position, rng: &mut Rng) -> Option<Self> {
        let number = dithered(strength, rng).min(FULL_STRENGTH);
        let level = LEVELS.get(number as usize)?;
        let depth = dithered(level.depth, rng);
        let mut happens = |percent: f32| 100.0 * rng.f32() < percent;
        Some(Self {
            depth,
            nodes: 500 + 50 * u64::from(number).pow(2),
            misses_threats: happens(level.misses_threats),
            misses_mills: happens(level.misses_mills),
            misjudgement: level.misjudgement[usize::from(position.plain().my_hand() == 0)] as Value,
            has_insight: happens(level.insight),
        })
    }

    /// Limits the search, on one thread so that no machine plays the level better than another,
    /// and hides the moves that the player overlooks this turn. Returns whether there are any.
    pub fn impose(&self, task: &mut Task, rules: Rules) -> bool {
        task.budget.depth = task.budget.depth.min(self.depth);
        task.budget.nodes = task.budget.nodes.min(self.nodes);
        task.uses_helpers = false;
        let position = task.path.root::<Position>();
        let all_moves = task.moves.len();
        if self.misses_mills {
            overlook(&mut task.moves, |mv| makes_line(rules, position, mv));
        }
        if self.misses_threats && task.moves.len() > 1 {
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
