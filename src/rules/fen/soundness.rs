//! Refuses a position that the rules cannot make sense of. Merely unreachable ones are welcome.

use super::PositionFault;
use crate::rules::morris::{FEWEST_STONES, MillWhilePlacing, Morris, Regional};
use crate::rules::position::Debt;
use crate::rules::tictactoe::has_line;
use crate::rules::{FullBoard, Move, Player, Position, Rules, Variant};

/// The position, after whatever the rules do in it by themselves.
pub fn accept(rules: &Rules, position: Position) -> Result<Position, PositionFault> {
    check(rules, position)?;
    let settled = |game: Regional| game.settled(position, false);
    Ok(rules.regional().map_or(position, settled))
}

pub fn check(rules: &Rules, position: Position) -> Result<(), PositionFault> {
    let plain = position.plain;
    let mover = position.side_to_move();
    for player in Player::BOTH {
        let marks = position.marks[player as usize].count_ones();
        let total = plain.seen_by(player).my_total() + marks;
        let most = rules.hands()[player as usize].into();
        if total > most || (rules.variant == Variant::Three && total < most) {
            let has_marks = marks > 0;
            return Err(PositionFault::StoneCount {
                player,
                total,
                most,
                has_marks,
            });
        }
    }
    let [white, black] = Player::BOTH.map(|player| position.stones(player).len());
    match rules.regional() {
        Some(game) => check_ring_game(&game, position),
        None if position.as_plain().is_none() => Err("this game remembers only its stones".into()),
        None if has_line(plain.mine()) => Err(PositionFault::LineAlready(mover)),
        None if rules.variant == Variant::TicTacToe && white != black + mover as usize => {
            Err(PositionFault::CountsOff)
        }
        None => Ok(()),
    }
}

fn check_ring_game(game: &Regional, position: Position) -> Result<(), PositionFault> {
    let plain = position.plain;
    if plain.my_total().max(plain.their_total()) < FEWEST_STONES {
        return Err(PositionFault::BothBelowThree);
    }
    if let Some(fault) = state_fault(game, position).or(debt_fault(game, position)) {
        return Err(fault.into());
    }
    let is_placing = plain.my_hand() + plain.their_hand() > 0 || position.debt.while_placing;
    // A game that the last placement wins ends as it stands, marks and all.
    if !position.marks().is_empty() && !is_placing && !Morris::is_decided(plain) {
        return Err(PositionFault::MarksAfterPlacing);
    }
    Ok(())
}

fn first_that_holds<const N: usize>(faults: [(bool, &str); N]) -> Option<&str> {
    faults
        .into_iter()
        .find_map(|(holds, fault)| holds.then_some(fault))
}

fn state_fault(game: &Regional, position: Position) -> Option<&'static str> {
    let has_marks = !position.marks().is_empty();
    let is_no_mills = |spent: u32| game.morris.board.mills(spent) != spent;
    let is_no_slide = |player| {
        position
            .last_mill(player)
            .is_some_and(|mv| mv.from() == Some(mv.to()))
    };
    first_that_holds([
        (
            has_marks && game.mill_while_placing != MillWhilePlacing::Mark,
            "it has marked points, but these rules have none (rule MillWhilePlacing)",
        ),
        (
            position.spent != [0, 0] && !game.one_time_mills,
            "it has spent mills, but these rules have none (rule OneTimeMills)",
        ),
        (
            position.spent.into_iter().any(is_no_mills),
            "the spent points are not whole lines",
        ),
        (
            position.last_mill != [0, 0] && (!game.swing_ban || game.one_time_mills),
            "it has a last mill, but these rules keep none (rule SwingBan)",
        ),
        (
            Player::BOTH.into_iter().any(is_no_slide),
            "the last mill's slide ends where it starts",
        ),
    ])
}

fn debt_fault(game: &Regional, position: Position) -> Option<&'static str> {
    let debt = position.debt;
    let mover = position.side_to_move();
    let mine = position.owed(mover);
    let theirs = position.owed(mover.opponent());
    let is_over_placing =
        position.plain.my_hand() + position.plain.their_hand() == 0 && !debt.while_placing;
    let is_counting = game.mill_while_placing == MillWhilePlacing::Count && is_over_placing;
    let both_remove = [FullBoard::WhiteRemovesFirst, FullBoard::BlackRemovesFirst];
    let most = match (is_counting, game.take_per_mill, game.intervention) {
        (true, ..) => [Move::MOST_CAPTURES; 2],
        (_, per_mill, intervention) => [
            1 + 2 * u8::from(per_mill) + u8::from(intervention),
            (is_over_placing && both_remove.contains(&game.full_board)).into(),
        ],
    };
    let between = debt.flanked.count_ones();
    first_that_holds([
        (
            mine == 0 && debt != Debt::default(),
            "a removal is pending, but not for the side to move",
        ),
        (
            mine > most[0] || theirs > most[1],
            "it owes more removals than these rules give",
        ),
        (
            debt.of_own_stones && !is_counting,
            "a side removes its own stones only when the mills are counted (rule MillWhilePlacing)",
        ),
        (
            between > 0 && !game.intervention,
            "it has a capture by intervention, but these rules have none (rule Intervention)",
        ),
        (
            debt.flanked & !position.plain.theirs() != 0
                || between > mine.min(2).into()
                || between > 0 && (theirs > 0 || debt.of_own_stones),
            "the flanked stones are not one or two enemy stones that are owed",
        ),
    ])
}
