//! Exact values of moves, from wherever they can be had without a search.

use std::collections::{HashMap, HashSet};

use super::{Choice, Evaluation};
use crate::engine::Engine;
use crate::rules::{Move, Outcome, Player, Position, Referee, Rules, Variant};

/// Each legal move, with its exact worth to the mover if that is known. `game` ends as it began.
pub fn move_values(
    engine: &mut Engine,
    small_games: &mut SmallGames,
    game: &mut Referee,
) -> Vec<(Move, Option<Evaluation>)> {
    let (rules, position) = (game.rules(), game.position());
    if rules.morris().is_some() {
        let values = engine.probe(game).into_iter();
        return values
            .map(|(mv, exact)| (mv, exact.map(Evaluation::from)))
            .collect();
    }
    let value = |mv| {
        let after = position.after(mv);
        let reply = match with_move(game, mv, Referee::outcome) {
            Some(outcome) => Some(final_value(outcome, after.side_to_move())),
            None => small_games.value(rules, after),
        };
        (mv, reply.map(|reply| reply.reversed().later(1)))
    };
    rules.moves(position).into_iter().map(value).collect()
}

/// Whether a draw rule is near enough to upset a solved win or loss, which knows of none.
pub fn draw_rule_looms(game: &mut Referee, choice: &Choice) -> bool {
    let (Evaluation::Win(plies) | Evaluation::Loss(plies)) = choice.value.later(-1) else {
        return false;
    };
    with_move(game, choice.mv, |game| {
        let (rules, quiet) = (game.rules(), game.setup().quiet_plies);
        let mut seen = HashSet::new();
        let repeated = !game
            .repeatable()
            .iter()
            .all(|position| seen.insert(position));
        let in_time = plies.is_some_and(|plies| quiet + plies <= rules.move_limit);
        let late = rules.move_limit > 0 && quiet > rules.move_limit / 2 && !in_time;
        game.outcome().is_none() && (rules.repetition && repeated || late)
    })
}

/// Looks at the game as it would be after a legal move.
fn with_move<T>(game: &mut Referee, mv: Move, look: impl FnOnce(&Referee) -> T) -> T {
    game.play(mv).expect("the move is legal");
    let seen = look(game);
    game.undo();
    seen
}

fn final_value(outcome: Outcome, player: Player) -> Evaluation {
    match outcome.winner {
        None => Evaluation::Draw,
        Some(winner) if winner == player => Evaluation::Win(Some(0)),
        Some(_) => Evaluation::Loss(Some(0)),
    }
}

/// The 3x3 games, which have few enough positions to be solved on the spot.
#[derive(Default)]
pub struct SmallGames(HashMap<(Variant, Position), Evaluation>);

impl SmallGames {
    /// The worth of a position to its side to move.
    fn value(&mut self, rules: Rules, position: Position) -> Option<Evaluation> {
        let key = (rules.variant, position);
        if !self.0.contains_key(&key) {
            let solved = solve(rules, position).into_iter();
            self.0
                .extend(solved.map(|(position, value)| ((rules.variant, position), value)));
        }
        self.0.get(&key).copied()
    }
}

/// Values every position that can follow `root`, working back from the ends a ply at a time.
fn solve(rules: Rules, root: Position) -> HashMap<Position, Evaluation> {
    let children = |from: Position| rules.moves(from).into_iter().map(move |mv| from.after(mv));
    let mut values = HashMap::new();
    let mut unvisited = vec![root];
    while let Some(position) = unvisited.pop() {
        let end = rules.outcome(position);
        let value = end.map_or(Evaluation::Draw, |end| {
            final_value(end, position.side_to_move())
        });
        if values.insert(position, value).is_none() {
            unvisited.extend(children(position));
        }
    }
    // What is never found to be won or lost stays a draw.
    loop {
        let open = values
            .iter()
            .filter(|(_, value)| **value == Evaluation::Draw);
        let decided = open.filter_map(|(&position, _)| {
            let moves = children(position).map(|child| values[&child].reversed().later(1));
            let best = moves.reduce(|a, b| if b.is_better_than(a) { b } else { a })?;
            (best != Evaluation::Draw).then_some((position, best))
        });
        let decided: Vec<_> = decided.collect();
        if decided.is_empty() {
            return values;
        }
        values.extend(decided);
    }
}
