//! The kinds of tactic, in the order in which they are looked for, and the test of each.

use super::forcing::{Goal, NodeBudget, OutOfNodes, first_forcing};
use super::patterns::{closes_mill, double_mill, double_threat};
use super::reason::{MoveReason, Tactic};
use super::scene::Scene;
use crate::rules::{Move, Point};

/// The positions that one round of searches may visit. The budget decides how much is found, not
/// whether it is true, so the property test can afford thousands of moves with a smaller one.
pub const NODES: u32 = if cfg!(test) { 10_000 } else { 400_000 };

/// A reason, none, or the end of the budget.
pub type Finding = Result<Option<MoveReason>, OutOfNodes>;

/// A kind of tactic to look for.
#[derive(Clone, Copy)]
pub enum Aim {
    /// To win within so many moves.
    Win(u32),
    /// To gain a stone within so many moves.
    Stone(u32),
    DoubleMill,
    /// To close a mill, even if the opponent closes one in return.
    Mill,
}

/// The plainest come first, since they explain best.
const AIMS: &[Aim] = &[
    Aim::Win(1),
    Aim::Stone(1),
    Aim::Win(2),
    Aim::Stone(2),
    Aim::DoubleMill,
    Aim::Mill,
    Aim::Win(3),
    Aim::Stone(3),
    Aim::Win(4),
    Aim::Stone(4),
    Aim::Win(5),
    Aim::Stone(5),
    Aim::Stone(6),
    Aim::Stone(7),
];

/// Tries the aims in order, until one gives a reason or the nodes run out.
pub fn first_reason(
    mut try_aim: impl FnMut(Aim, &mut NodeBudget) -> Finding,
) -> Option<MoveReason> {
    let mut budget = NodeBudget(NODES);
    let findings = AIMS.iter().map_while(|&aim| try_aim(aim, &mut budget).ok());
    findings.flatten().next()
}

impl Aim {
    /// The first of `candidates` that achieves this aim, and what it does.
    pub fn find(
        self,
        scene: &Scene,
        candidates: &[Move],
        budget: &mut NodeBudget,
    ) -> Result<Option<(Move, Tactic)>, OutOfNodes> {
        let first_with = |pattern: fn(&Scene, Move) -> Option<Tactic>| {
            (candidates.iter()).find_map(|&mv| Some((mv, pattern(scene, mv)?)))
        };
        Ok(match self {
            Self::Win(moves) => {
                let Some(mv) = first_forcing(scene, candidates, Goal::Win, moves, budget)? else {
                    return Ok(None);
                };
                match first_forcing(scene, &[mv], Goal::Blockade, moves, budget) {
                    Ok(Some(_)) => Some((mv, Tactic::Blockade { moves })),
                    _ => Some((mv, Tactic::Win { moves })),
                }
            }
            Self::Stone(_) if !scene.rules.variant.has_rings() => None,
            Self::Stone(moves) => first_forcing(scene, candidates, Goal::Stone, moves, budget)?
                .and_then(|mv| Some((mv, stone_tactic(scene, mv, moves)?))),
            Self::DoubleMill => first_with(as_double_mill),
            Self::Mill => first_with(as_mill),
        })
    }
}

/// The most telling name for a move that wins a stone within `moves`.
fn stone_tactic(scene: &Scene, mv: Move, moves: u32) -> Option<Tactic> {
    match moves {
        1 => as_double_mill(scene, mv).or_else(|| as_mill(scene, mv)),
        2 => as_double_mill(scene, mv)
            .or_else(|| as_double_threat(scene, mv))
            .or(Some(Tactic::WinsStone { moves })),
        _ => Some(Tactic::WinsStone { moves }),
    }
}

/// Whether `mv` makes the kind of pattern that `tactic` names, though perhaps to no gain.
pub fn looks_like(scene: &Scene, mv: Move, tactic: &Tactic) -> bool {
    match tactic {
        Tactic::Mill { .. } => as_mill(scene, mv).is_some(),
        Tactic::DoubleMill { .. } => as_double_mill(scene, mv).is_some(),
        Tactic::DoubleThreat { .. } => as_double_threat(scene, mv).is_some(),
        _ => false,
    }
}

/// Whether the step of `mv` makes that pattern in another scene too.
pub fn shows_again(scene: &Scene, mv: Move, tactic: &Tactic) -> bool {
    let mut moves = scene.moves().into_iter();
    moves.any(|other| other.step() == mv.step() && looks_like(scene, other, tactic))
}

fn as_mill(scene: &Scene, mv: Move) -> Option<Tactic> {
    closes_mill(scene.rules, scene.position, mv).then(|| Tactic::Mill {
        point: name(scene, mv.to()),
    })
}

fn as_double_mill(scene: &Scene, mv: Move) -> Option<Tactic> {
    let points = double_mill(scene, mv)?.map(|point| name(scene, point));
    Some(Tactic::DoubleMill { points })
}

fn as_double_threat(scene: &Scene, mv: Move) -> Option<Tactic> {
    let points = double_threat(scene, mv)?.map(|point| name(scene, point));
    Some(Tactic::DoubleThreat { points })
}

fn name(scene: &Scene, point: Point) -> String {
    scene.rules.point_name(point).into()
}
