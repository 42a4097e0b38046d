//! What the board shows at a glance: mills, threats, and how far stones are from a mill.

use super::scene::{Scene, lead, passed};
use crate::rules::morris::Board;
use crate::rules::{Move, Player, Point, PointSet, Position, Rules};

/// Whether `mv` makes three in a row, and takes a stone for it.
pub fn closes_mill(rules: Rules, position: Position, mv: Move) -> bool {
    let mover = position.side_to_move();
    let next = rules.play(position, mv).plain();
    let is_in_mill = |board: Board| board.mills(next.stones(mover)) & mv.to().bit() != 0;
    !mv.is_removal()
        && lead(next, mover) > lead(position.plain(), mover)
        && (rules.regional()).is_some_and(|rings| is_in_mill(rings.morris.board))
}

/// The moves with which the side to move closes a mill.
pub fn mill_moves(rules: Rules, position: Position) -> impl Iterator<Item = Move> {
    let moves = rules.moves(position).into_iter();
    moves.filter(move |&mv| closes_mill(rules, position, mv))
}

/// The position after `mv`, with its side to move again.
fn again(scene: &Scene, mv: Move) -> Option<Position> {
    passed(scene.after(mv)).filter(|position| position.side_to_move() == scene.mover())
}

/// Two points on which the mover threatens a mill after `mv`.
pub fn double_threat(scene: &Scene, mv: Move) -> Option<[Point; 2]> {
    let threats = mill_moves(scene.rules, again(scene, mv)?);
    let mut points: PointSet = threats.map(Move::to).collect();
    Some([points.next()?, points.next()?])
}

/// The points of a double mill that `mv` makes for a side that had none.
pub fn double_mill(scene: &Scene, mv: Move) -> Option<[Point; 2]> {
    let points = swing(scene.rules, again(scene, mv)?)?;
    swing(scene.rules, scene.position)
        .is_none()
        .then_some(points)
}

/// The points between which a stone of the side to move can swing, closing a mill on each.
fn swing(rules: Rules, position: Position) -> Option<[Point; 2]> {
    mill_moves(rules, position).find_map(|swing| {
        let back = Move::slide(swing.to(), swing.from()?);
        let swung = passed(rules.play(position, swing))?;
        let swings_back = mill_moves(rules, swung).any(|mv| mv.step() == back);
        swings_back.then_some([back.to(), swing.to()])
    })
}

/// The fewest slides in which three of `player`'s stones could line up, were nothing in their way.
/// It is `None` for a side that places or flies, to which distance does not matter.
pub fn slides_to_mill(rules: Rules, position: Position, player: Player) -> Option<u32> {
    let morris = rules.regional()?.morris;
    let stones = Vec::from_iter(position.stones(player));
    if position.hand(player) > 0 || morris.flies_with(stones.len() as u32) {
        return None;
    }
    let distance = |from: Point, to: Point| {
        let mut reached = from.bit();
        let mut slides = 0;
        while reached & to.bit() == 0 {
            reached |= morris.board.neighbours(reached);
            slides += 1;
        }
        slides
    };
    let mut totals = Vec::new();
    for [first, second, third] in rules.lines() {
        for &a in &stones {
            for &b in stones.iter().filter(|&&b| b != a) {
                let others = stones.iter().filter(|&&c| c != a && c != b);
                let two = distance(a, first) + distance(b, second);
                totals.extend(others.map(|&c| two + distance(c, third)).min());
            }
        }
    }
    totals.into_iter().min()
}

/// The ways in which `player`'s stones could slide to an empty neighbour, and the opponent's. It is
/// `None` while anyone places or flies.
pub fn free_slides(rules: Rules, position: Position, player: Player) -> Option<[u32; 2]> {
    let morris = rules.regional()?.morris;
    let plain = position.plain();
    let count = |side: Player| {
        let own = plain.seen_by(side);
        let only_slides = own.my_hand() == 0 && !morris.flies(own);
        only_slides.then(|| morris.board.count_slides(own.mine(), morris.empty(own)))
    };
    Some([count(player)?, count(player.opponent())?])
}
