//! What the rules of the regional games do by themselves, which a player would not guess.

use serde::Serialize;

use super::catalogue::Name;
use super::sheet::Side;
use crate::rules::{Fault, Move, Point, Position, Referee, Rule, Rules};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    /// The last move's mill took a stone from this side's hand.
    TakenFromHand {
        side: Side,
    },
    MovesAgain {
        side: Side,
    },
    /// The last move's mill takes its stone when the placing ends.
    MillCountsLater,
    /// The last move's mill has counted before, or finds nothing to take.
    MillTakesNothing,
    /// Stones are owed because the placing is over and the mills were counted.
    MillsCounted,
    /// Stones are owed because the board is full.
    FullBoard,
    /// This slide would close a mill, but for the swing ban.
    SwingBan {
        from: Name,
        to: Name,
    },
}

/// Those that bear on the game's last position.
pub fn effects(game: &Referee) -> Vec<Effect> {
    let rules = game.rules();
    if !rules.variant.has_rings() || game.outcome().is_some() {
        return Vec::new();
    }
    let position = game.position();
    let mut found = last_mill(game);
    if position.owed(position.side_to_move()) > 0 {
        found = match counts_mills(rules) {
            true => vec![Effect::MillsCounted],
            false if is_full(rules, position) => vec![Effect::FullBoard],
            false => Vec::new(),
        };
    }
    found.extend(swing_ban(rules, position));
    found
}

fn counts_mills(rules: Rules) -> bool {
    Rule::named("MillWhilePlacing").is_ok_and(|rule| rules.value(rule) == "count")
}

fn is_full(rules: Rules, position: Position) -> bool {
    (rules.layout().points()).all(|point| position.stone_at(point).is_some())
}

/// Each three in a row.
pub fn mills(rules: Rules, position: Position) -> Vec<[Point; 3]> {
    let is_mill = |line: &[Point; 3]| {
        let owners = line.map(|point| position.stone_at(point));
        owners[0].is_some() && owners == [owners[0]; 3]
    };
    rules.lines().into_iter().filter(is_mill).collect()
}

/// What became of a mill that the last move closed without taking from the board.
fn last_mill(game: &Referee) -> Vec<Effect> {
    let mut before = game.clone();
    let Some(mv) = before.undo() else {
        return Vec::new();
    };
    let position = game.position();
    let is_closed = |mill: &[Point; 3]| mill.contains(&mv.to());
    if mv.capture().is_some() || !mills(game.rules(), position).iter().any(is_closed) {
        return Vec::new();
    }
    let mover = before.position().side_to_move();
    let victim = mover.opponent();
    if position.hand(victim) < before.position().hand(victim) {
        let again = Effect::MovesAgain { side: Side(mover) };
        let mut found = vec![Effect::TakenFromHand { side: Side(victim) }];
        found.extend((position.side_to_move() == mover).then_some(again));
        found
    } else if mv.from().is_none() && counts_mills(game.rules()) {
        vec![Effect::MillCountsLater]
    } else {
        vec![Effect::MillTakesNothing]
    }
}

fn swing_ban(rules: Rules, position: Position) -> Option<Effect> {
    let layout = rules.layout();
    let is_own = |point: &Point| position.stone_at(*point) == Some(position.side_to_move());
    let is_empty = |point: &Point| position.stone_at(*point).is_none();
    for from in layout.points().filter(is_own) {
        for to in layout.points().filter(is_empty) {
            let checked = rules.check_move(position, Move::slide(from, to));
            if checked.is_err_and(|error| error.fault == Fault::SwingsBack) {
                return Some(Effect::SwingBan {
                    from: layout.name(from),
                    to: layout.name(to),
                });
            }
        }
    }
    None
}
