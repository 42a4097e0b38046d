//! Exact values for the 3x3 games, which have few enough positions to be solved on first use.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::rules::{Position, Rules, Setup};
use crate::tablebase::{Exact, TableValue, Wdl};

/// Values with no move limit.
type Values = HashMap<Position, Exact>;

/// The value for the side to move under the move limit, if the game is one of the small ones.
pub fn value(rules: Rules, setup: Setup) -> Option<TableValue> {
    static SOLVED: LazyLock<Mutex<HashMap<Rules, Values>>> = LazyLock::new(Mutex::default);
    if rules.variant.has_rings() {
        return None;
    }
    let without_draws = rules.without_move_limit().without_repetition();
    let mut solved = SOLVED.lock().unwrap_or_else(PoisonError::into_inner);
    let unlimited = solved.entry(without_draws).or_default();
    if !unlimited.contains_key(&setup.position) {
        unlimited.extend(solve(rules, setup.position));
    }
    let mut limited = Limited {
        rules,
        unlimited,
        found: HashMap::new(),
    };
    let exact = limited.value(setup.position, setup.quiet_plies);
    Some(TableValue {
        wdl: exact.wdl,
        is_proven: true,
        plies: exact.plies,
        spoiled: Some(unlimited[&setup.position].wdl).filter(|&wdl| wdl != exact.wdl),
    })
}

/// Applies the move limit to the values without one.
struct Limited<'a> {
    rules: Rules,
    unlimited: &'a Values,
    /// By position and quiet count.
    found: HashMap<(Position, u32), Exact>,
}

impl Limited<'_> {
    /// A draw stands, and so does a win that fits the limit. Only the others need a search.
    fn value(&mut self, position: Position, quiet_plies: u32) -> Exact {
        let unlimited = self.unlimited[&position];
        let plies_left = self.rules.usual_move_limit().saturating_sub(quiet_plies);
        if (unlimited.plies).is_none_or(|plies| u32::from(plies) <= plies_left) {
            return unlimited;
        }
        if plies_left == 0 {
            return Exact::DRAW;
        }
        if let Some(&exact) = self.found.get(&(position, quiet_plies)) {
            return exact;
        }
        let values = self.rules.moves(position).into_iter().map(|mv| {
            let quiet_plies = if mv.is_zeroing() { 0 } else { quiet_plies + 1 };
            let next = self.rules.play(position, mv);
            self.value(next, quiet_plies).backed_up()
        });
        let best = values.reduce(Exact::better).unwrap_or(Exact::DRAW);
        self.found.insert((position, quiet_plies), best);
        best
    }
}

/// Retrograde analysis: values every position that can follow `root`, working back from the ends
/// a ply at a time.
fn solve(rules: Rules, root: Position) -> Values {
    let mut values = Values::new();
    let mut open = Vec::new();
    let mut unvisited = vec![root];
    while let Some(position) = unvisited.pop() {
        let end = rules.outcome(position);
        let value = end.map(|end| Exact::of_outcome(end, position.side_to_move()));
        let is_new = (values.insert(position, value.unwrap_or(Exact::DRAW))).is_none();
        if is_new && end.is_none() {
            let moves = rules.moves(position).into_iter();
            let children: Vec<_> = moves.map(|mv| rules.play(position, mv)).collect();
            unvisited.extend(&children);
            open.push((position, children));
        }
    }
    // What is never found to be won or lost stays a draw.
    loop {
        let mut decided = Vec::new();
        open.retain(|(position, children)| {
            let moves = children.iter().map(|child| values[child].backed_up());
            let best = moves.reduce(Exact::better).unwrap_or(Exact::DRAW);
            decided.extend((best.wdl != Wdl::Draw).then_some((*position, best)));
            best.wdl == Wdl::Draw
        });
        if decided.is_empty() {
            return values;
        }
        values.extend(decided);
    }
}
