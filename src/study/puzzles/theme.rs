//! Names the idea of a puzzle, by what its first move does.

use super::Goal;
use crate::engine::{Engine, Wdl};
use crate::rules::{Move, Point, Position, Referee, Rules};

/// The first of these that fits a puzzle is its theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Theme {
    /// The move closes a mill, and only one stone is the right one to take.
    Mill,
    /// It leaves the opponent two slides at most.
    Blockade,
    /// It threatens mills on two points, at least one of them new.
    DoubleThreat,
    /// It takes the point on which the opponent would close a mill.
    Block,
    /// It opens a mill, to close it again.
    OpenMill,
    /// It lets the opponent close a mill.
    Sacrifice,
    /// It wins only because the opponent must move.
    Zugzwang,
    Quiet,
}

impl Theme {
    pub const ALL: [Self; 8] = [
        Self::Mill,
        Self::Blockade,
        Self::DoubleThreat,
        Self::Block,
        Self::OpenMill,
        Self::Sacrifice,
        Self::Zugzwang,
        Self::Quiet,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Mill => "mill",
            Self::Blockade => "blockade",
            Self::DoubleThreat => "double-threat",
            Self::Block => "block",
            Self::OpenMill => "open-mill",
            Self::Sacrifice => "sacrifice",
            Self::Zugzwang => "zugzwang",
            Self::Quiet => "quiet",
        }
    }

    pub(super) fn of(tables: &mut Engine, game: &Referee, mv: Move, goal: Goal) -> Self {
        let rules = game.rules();
        let before = game.position();
        let after = rules.play(before, mv);
        let passed = |position: Position| Position::from(position.plain().passed());
        let threats = mill_points(rules, passed(after));
        let is_placed = after.hand(after.side_to_move()) == 0;
        let mut needs_their_move = || {
            let exact = tables.solved_at(game).exact(rules.setup(passed(after)));
            exact.is_some_and(|exact| exact.wdl != Wdl::Win)
        };
        let fits = |theme: &Self| match theme {
            Self::Mill => mv.capture().is_some(),
            Self::Blockade => is_placed && rules.moves(after).len() <= 2,
            Self::DoubleThreat => threats.len() > mill_points(rules, before).len().max(1),
            Self::Block => mill_points(rules, passed(before)).contains(&mv.to()),
            Self::OpenMill => mv.from().is_some_and(|from| {
                let back = Move::slide(mv.to(), from);
                let closes = |mv: &Move| mv.step() == back && mv.capture().is_some();
                rules.moves(passed(after)).iter().any(closes)
            }),
            Self::Sacrifice => !mill_points(rules, after).is_empty(),
            Self::Zugzwang => goal == Goal::Win && is_placed && needs_their_move(),
            Self::Quiet => false,
        };
        Self::ALL.into_iter().find(fits).unwrap_or(Self::Quiet)
    }
}

/// The points on which the side to move can close a mill.
fn mill_points(rules: Rules, position: Position) -> Vec<Point> {
    let mills = rules.moves(position).into_iter();
    let mut points: Vec<_> = (mills.filter_map(|mv| mv.capture().map(|_| mv.to()))).collect();
    points.sort_by_key(|point| point.index());
    points.dedup();
    points
}
