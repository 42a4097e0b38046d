//! Which sectors a game has, and which of them its moves lead to.

use std::collections::HashSet;

use super::rules::STONES_OF_TWO_MILLS;
use super::{Sector, TableRules};
use crate::rules::morris::MillWhilePlacing::{Count, Hand, Take};
use crate::rules::morris::{Board, FEWEST_STONES};
use crate::rules::{FullBoard, PlainPosition, Player};

/// The most mills that so many stones can stand in, on any board.
const MOST_MILLS: [u8; 9] = [0, 0, 0, 1, 1, 2, 2, 3, 4];
/// Three mills that share a stone take so many.
const STONES_OF_THREE_MILLS: u8 = 7;
/// With fewer stones on the board, a table is too small to be worth leaving out.
const STONES_OF_A_LARGE_TABLE: u8 = 10;

/// How a stone comes to its point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    Placement,
    Slide,
}

/// How the game goes on after a placement and its captures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handover {
    /// The opponent moves.
    Passes,
    /// The placing is over, and the same side slides first.
    MovesAgain,
    /// The placing is over, and stones must be removed first.
    Removals,
}

impl TableRules {
    /// Whether the game is unfinished in `sector`, with hands as its rules leave them, and tables
    /// can hold it. Play need not be able to reach it.
    pub fn covers(&self, sector: Sector) -> bool {
        let stones = FEWEST_STONES..=self.stones().into();
        stones.contains(&sector.my_total())
            && stones.contains(&sector.their_total())
            && (sector.hands() == 0 || self.has_placing && self.allows_hands(sector))
    }

    fn allows_hands(&self, sector: Sector) -> bool {
        let takes_turns = |more: u8, fewer: u8| matches!(more.checked_sub(fewer), Some(0 | 1));
        let mill = self.game.mill_while_placing;
        if mill == Count && !self.mills_explain_losses(sector, [0, 0]) {
            // Nothing is taken before the count.
            false
        } else if mill != Hand || sector.can_fill(self.board()) {
            self.game.morris.early_slides || takes_turns(sector.my_hand, sector.their_hand)
        } else if self.pays_from_hands(sector) {
            let most_mills = |stones: u8| *MOST_MILLS.get(usize::from(stones)).unwrap_or(&u8::MAX);
            let mills = [sector.mine, sector.theirs].map(|stones| most_mills(stones).into());
            takes_turns(sector.theirs, sector.mine) && self.mills_explain_losses(sector, mills)
        } else {
            true
        }
    }

    /// Whether every mill so far has taken from a hand, so that it still stands.
    fn pays_from_hands(&self, sector: Sector) -> bool {
        self.game.mill_while_placing == Hand && sector.my_hand > 0 && sector.their_hand > 0
    }

    fn mills_explain_losses(&self, sector: Sector, [mine, theirs]: [u32; 2]) -> bool {
        let stones = u32::from(self.stones());
        sector.my_total() + theirs >= stones && sector.their_total() + mine >= stones
    }

    /// Whose turn it is in play, where the sector tells that.
    pub fn mover_in(&self, sector: Sector) -> Option<Player> {
        let is_black = match self.game.mill_while_placing {
            _ if self.game.morris.may_slide(sector.my_hand) => return None,
            Hand => sector.theirs > sector.mine,
            _ => sector.my_hand > sector.their_hand,
        };
        Some(Player::BOTH[usize::from(is_black)])
    }

    /// Whether its slot in a table has the position's value. Where the rules name a colour, a
    /// table is for the one whose turn it is in play. Where mills take from the hand, it is for the
    /// positions that have the mills to show for it, which spares most of the sectors.
    #[inline(always)]
    pub fn holds(&self, position: PlainPosition) -> bool {
        position.in_hands() == 0 || self.is_plain() || self.holds_regional(position)
    }

    fn holds_regional(&self, position: PlainPosition) -> bool {
        let game = &self.game;
        let sector = Sector::of(position);
        let names_colour = game.black_slides_first
            || game.mill_while_placing == Count
            || game.full_board != FullBoard::Draw && sector.can_fill(self.board());
        let mills = [position.mine(), position.theirs()].map(|it| self.board().count_mills(it));
        self.covers(sector)
            && (!names_colour || self.mover_in(sector) == Some(position.side_to_move()))
            && (!self.pays_from_hands(sector) || self.mills_explain_losses(sector, mills))
    }

    /// The sectors of a whole set of tables. Each comes after those that it leads to, but for the
    /// slides of a [cyclic](Self::is_cyclic) one.
    pub fn sectors(&self) -> Vec<Sector> {
        let stones = self.stones();
        let sides = (0..=stones).flat_map(|hand| (0..=stones - hand).map(move |on| (on, hand)));
        let mut sectors = Vec::new();
        for (mine, my_hand) in sides.clone() {
            for (theirs, their_hand) in sides.clone() {
                let sector = Sector::new([mine, theirs, my_hand, their_hand]);
                sectors.extend(self.covers(sector).then_some(sector));
            }
        }
        // Uneven hands allow far more sectors than play can reach.
        if self.game.mill_while_placing == Hand && self.has_placing {
            let reachable = self.reachable();
            sectors.retain(|sector| sector.hands() == 0 || reachable.contains(sector));
        }
        sectors.sort_by_key(|&it| (it.hands(), it.mine + it.theirs, self.slides_once(it), it));
        sectors
    }

    fn reachable(&self) -> HashSet<Sector> {
        let mut unvisited = vec![Sector::new([0, 0, self.stones(), self.stones()])];
        let mut reachable = HashSet::new();
        while let Some(sector) = unvisited.pop() {
            if reachable.insert(sector) {
                unvisited.extend(self.children(sector));
            }
        }
        reachable
    }

    /// Whether both sides may slide, so that play can come back to the sector.
    #[inline(always)]
    pub fn is_cyclic(&self, sector: Sector) -> bool {
        let morris = &self.game.morris;
        morris.may_slide(sector.my_hand) && morris.may_slide(sector.their_hand)
    }

    /// Whether the mover slides, and the opponent must answer with a placement.
    pub fn slides_once(&self, sector: Sector) -> bool {
        self.game.morris.may_slide(sector.my_hand) && !self.is_cyclic(sector)
    }

    /// Whether a capture in this sector can leave a ban that forbids something.
    pub fn has_swings(&self, sector: Sector) -> bool {
        self.game.swing_ban && sector.hands() == 0 && sector.mine >= STONES_OF_TWO_MILLS
    }

    /// The most mills that count, among those that a step into `arrival` closes.
    pub fn most_mills(&self, arrival: Sector, step: StepKind) -> u8 {
        // A corner has two lines, or three with the diagonals. A slide comes along one of them.
        let lines = 2 + u8::from(self.board() == Board::TWELVE) - u8::from(step == StepKind::Slide);
        let needs = [3, STONES_OF_TWO_MILLS, STONES_OF_THREE_MILLS];
        let possible = needs
            .iter()
            .filter(|&&stones| stones <= arrival.theirs)
            .count() as u8;
        match self.game.mill_while_placing {
            Count if step == StepKind::Placement => 0,
            _ if self.game.take_per_mill => possible.min(lines),
            _ => possible.min(1),
        }
    }

    /// Where a placement into `arrival` leads instead, if its mill takes from the hand.
    pub fn paid_from_hand(&self, arrival: Sector) -> Option<Sector> {
        let my_hand = arrival.my_hand.checked_sub(1)?;
        (self.game.mill_while_placing == Hand).then_some(Sector { my_hand, ..arrival })
    }

    /// What follows a placement that, with its captures, has led into `arrival`.
    pub fn handover(&self, arrival: Sector) -> Handover {
        let game = &self.game;
        let is_full = arrival.can_fill(self.board());
        if arrival.hands() > 0 {
            Handover::Passes
        } else if game.mill_while_placing == Count || is_full && game.opens_full_board() {
            Handover::Removals
        } else if game.black_slides_first && !is_full {
            Handover::MovesAgain
        } else {
            Handover::Passes
        }
    }

    /// The sectors whose tables give the values of the moves. Those are the ones that they lead
    /// to, or all that may follow where a ban or a removal must be searched through first.
    pub fn children(&self, sector: Sector) -> Vec<Sector> {
        let mut children = Vec::new();
        if self.game.morris.may_slide(sector.my_hand) {
            children.extend(self.with_captures(sector.after_slide(), StepKind::Slide));
        }
        if self.has_swings(sector) {
            children.extend(sector.with_fewer_stones());
        }
        for arrival in self.placements(sector) {
            match self.handover(arrival) {
                Handover::Passes => children.push(arrival),
                Handover::MovesAgain => children.push(arrival.after_slide()),
                Handover::Removals => children.extend(arrival.with_fewer_stones()),
            }
        }
        let mut seen = HashSet::new();
        children.retain(|&child| self.covers(child) && seen.insert(child));
        children
    }

    /// Where placements lead, with the opponent as the mover.
    fn placements(&self, sector: Sector) -> Vec<Sector> {
        let Some(arrival) = sector.after_placement() else {
            return Vec::new();
        };
        match self.paid_from_hand(arrival) {
            Some(paid) if self.most_mills(arrival, StepKind::Placement) > 0 => vec![arrival, paid],
            Some(_) => vec![arrival],
            None => self.with_captures(arrival, StepKind::Placement).collect(),
        }
    }

    fn with_captures(&self, arrival: Sector, step: StepKind) -> impl Iterator<Item = Sector> {
        let flanked = 2 * u8::from(self.game.intervention && arrival.theirs > 0);
        let most = self.most_mills(arrival, step).max(flanked);
        (0..=most).filter_map(move |stones| arrival.less(stones))
    }

    /// Whether a solved set leaves this sector out. A search of one or two plies recovers these
    /// values from the next tables, and they would double the size of the set.
    pub fn leaves_out(&self, sector: Sector) -> bool {
        let is_large = sector.mine + sector.theirs >= STONES_OF_A_LARGE_TABLE;
        match self.game.mill_while_placing {
            Take => {
                !self.game.morris.early_slides && matches!(sector.hands(), 1 | 2 | 4) && is_large
            }
            Hand if self.pays_from_hands(sector) => sector.mine == sector.theirs && is_large,
            Hand => self.slides_once(sector),
            _ => false,
        }
    }

    /// Whether distances to the end can be solved. Their code needs the sides to take turns, and
    /// behind a ban nearly every one of them would need a search.
    pub fn has_distances(&self, sector: Sector) -> bool {
        let game = self.onwards_from(sector).game;
        let takes_turns = game.mill_while_placing == Take && !game.black_slides_first;
        takes_turns && !game.opens_full_board() && !game.swing_ban
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;
    use crate::tablebase::index::rows;

    #[test]
    fn no_stones_stand_in_more_mills_than_the_table_says() {
        for (stones, most) in (0..).zip(MOST_MILLS) {
            let sets = rows(Board::TWELVE, stones).iter();
            let found = sets.map(|&set| Board::TWELVE.count_mills(set)).max();
            assert_eq!(found, Some(most.into()));
        }
    }

    #[test]
    fn every_sector_comes_after_those_that_it_needs() {
        for &variant in Variant::ALL {
            let Some(rules) = TableRules::for_any_phase(&crate::Rules::new(variant)) else {
                continue;
            };
            let mut earlier = HashSet::new();
            for sector in rules.sectors() {
                let is_partner = |child| rules.is_cyclic(sector) && child == sector.after_slide();
                for child in rules.children(sector) {
                    assert!(
                        earlier.contains(&child) || is_partner(child),
                        "{variant} {sector}"
                    );
                }
                earlier.insert(sector);
            }
        }
    }
}
