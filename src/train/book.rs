//! Makes the opening book, of the positions at the edge of the embedded opening in which a search is
//! apt to lose the draw.

use rayon::prelude::*;

use super::bare_search::BareSearch;
use crate::cpu::with_cpu;
use crate::engine::EvalKind;
use crate::engine::book::encode;
use crate::engine::eval::net::Net;
use crate::engine::search::{Limits, Score, Task, Value};
use crate::engine::upper_bound::upper_bound;
use crate::rules::{Game, Move, PlainPosition, Player, Referee, Rules};
use crate::tablebase::{Tables, Wdl};
use crate::train::sampling::SampleError;

/// The ply at which the opening of Nine Men's ends.
const EDGE: u8 = 9;
/// The nodes for the drawing moves, and again for the losing ones.
const NODES: u64 = 4000;
/// A position is easy if a drawing move leads the losing ones by so much in the static
/// evaluation, or after the searches.
const STATIC_LEAD: Value = 50;
const LEAD_AFTER_SEARCH: i32 = 10;

/// The drawn positions that perfect play can reach at the edge, one for all its images.
pub fn drawn_positions(tables: &Tables) -> Vec<PlainPosition> {
    let game = tables.rules().game.morris;
    let start = Referee::new(tables.rules().as_rules());
    let is_drawn = |&next: &PlainPosition| tables.probe(next).is_some_and(|it| it.wdl == Wdl::Draw);
    let children = |from: PlainPosition| {
        let moves = game.moves(from).into_iter();
        moves.map(move |mv| {
            let next = from.after(mv);
            let hands = [next.my_hand(), next.their_hand()];
            PlainPosition::new(game.board.canonical(next), hands, Player::White)
        })
    };
    let mut positions = vec![start.position().plain()];
    for _ in 0..EDGE {
        positions = positions.into_par_iter().flat_map_iter(children).collect();
        positions.par_sort_unstable_by_key(|position| position.key());
        positions.dedup();
        positions = positions.into_par_iter().filter(is_drawn).collect();
    }
    positions
}

/// The drawing moves, and the losing ones that the opening cannot refute.
fn sort_moves(tables: &Tables, position: PlainPosition) -> Option<[Vec<Move>; 2]> {
    let [mut drawing, mut losing] = [Vec::new(), Vec::new()];
    for mv in tables.rules().game.morris.moves(position) {
        let next = position.after(mv);
        match tables.probe(next)?.wdl {
            Wdl::Win if upper_bound(tables, next).and_then(Score::result) == Some(Wdl::Loss) => {}
            Wdl::Win => losing.push(mv),
            _ => drawing.push(mv),
        }
    }
    Some([drawing, losing])
}

/// The best-looking drawing move, if a losing one looks about as good.
fn book_move(
    net: Net,
    search: &mut BareSearch,
    position: PlainPosition,
    moves: [Vec<Move>; 2],
) -> Option<Move> {
    let static_eval = |&mv: &Move| -with_cpu!(cpu => net.predict(cpu, position.after(mv))).value();
    let [drawing, losing] = moves
        .each_ref()
        .map(|all| all.iter().map(static_eval).max());
    if drawing? - losing? >= STATIC_LEAD {
        return None;
    }
    let limits = Limits::nodes(NODES);
    let [drawing, losing] = moves.map(|moves| {
        let only_these = |task: &mut Task| task.moves.retain(|it| moves.contains(&it.mv));
        search.afresh(Rules::default(), position, &limits, only_these, &mut |_| {})
    });
    let is_hard = match (drawing.score(), losing.score()) {
        (Score::Estimate(drawing), Score::Estimate(losing)) => drawing - losing < LEAD_AFTER_SEARCH,
        _ => false,
    };
    drawing.best_move().filter(|_| is_hard)
}

/// The file of the book that these drawn positions need. `on_position` is called for each.
pub fn find(
    tables: &Tables,
    net: Net,
    positions: &[PlainPosition],
    on_position: impl Fn() + Sync,
) -> Result<Vec<u8>, SampleError> {
    let examine = |search: &mut BareSearch, &position: &PlainPosition| {
        on_position();
        let Some(moves) = sort_moves(tables, position) else {
            return Some(Err(SampleError::incomplete(tables)));
        };
        book_move(net, search, position, moves).map(|mv| Ok((position, mv)))
    };
    let new_search = || BareSearch::new(EvalKind::Net, Some(net));
    let found = positions.par_iter().map_init(new_search, examine).flatten();
    let entries: Result<Vec<_>, _> = found.collect();
    Ok(encode(&tables.rules().game.morris, &entries?))
}
