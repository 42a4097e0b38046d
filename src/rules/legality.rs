//! Checks a move, and names the rule that forbids an illegal one.

use super::morris::{FEWEST_STONES, Forbidden, MillWhilePlacing, Regional};
use super::{Fault, Game, Move, MoveError, Point, Position, Rules, State, with_game};

impl Rules {
    /// A legal move as [`Self::moves`] lists it, which may be with its captures in another order.
    pub(crate) fn check_move(&self, position: Position, mv: Move) -> Result<Move, MoveError> {
        let fault = match (self.outcome(position), self.regional()) {
            (Some(outcome), _) => Some(Fault::GameOver(outcome)),
            (None, Some(game)) => {
                let forbidden = game.judge(position, mv).err();
                forbidden.map(|forbidden| self.turn_fault(&game, position, mv, forbidden))
            }
            (None, None) => {
                let is_legal = |mv| with_game!(self.game(position), game => game.is_legal(State::of(position), mv));
                (!is_legal(mv)).then(|| match mv.is_removal() || is_legal(mv.step()) {
                    true => Fault::NoMill,
                    false => self.step_fault(position, mv),
                })
            }
        };
        if let Some(fault) = fault {
            return Err(MoveError::new(&self.move_text(mv), fault));
        }
        if !mv.takes_several() {
            return Ok(mv);
        }
        let mut listed = self.moves(position).into_iter();
        Ok(listed.find(|legal| legal.is_same_turn(mv)).unwrap_or(mv))
    }

    /// Names the rule behind a ring game's refusal of `mv`.
    fn turn_fault(
        &self,
        game: &Regional,
        start: Position,
        mv: Move,
        forbidden: Forbidden,
    ) -> Fault {
        match forbidden {
            Forbidden::StepWhileOwing => {
                let example = self.move_text(game.moves(start)[0]);
                Fault::MustRemove(start.side_to_move(), example)
            }
            Forbidden::RemovalNotOwed => Fault::NoMill,
            Forbidden::Step => self.step_fault(start, mv),
            Forbidden::ExtraRemoval { taken: 0, victim } => {
                self.nothing_earned(game, start, mv, victim)
            }
            Forbidden::ExtraRemoval { taken, .. } => Fault::TakesOnly(taken),
            Forbidden::Victim { now, victim } => self.victim_fault(now, victim),
            Forbidden::Unfinished { now } => {
                let cause = match mv.capture() {
                    Some(_) => "it must take another stone",
                    None if now.debt.flanked != 0 => "it comes between two stones, so it must take",
                    None => "it closes a mill, so it must take a stone",
                };
                let whole = game.moves(now)[0].captures().fold(mv, Move::then_taking);
                Fault::CaptureMissing {
                    so_far: mv,
                    cause,
                    example: self.move_text(whole),
                }
            }
        }
    }

    /// Why a legal step takes no stone.
    fn nothing_earned(&self, game: &Regional, start: Position, mv: Move, victim: Point) -> Fault {
        use MillWhilePlacing::{Mark, Take};
        let stones = start.plain.after(mv.step()).theirs();
        let is_between = game.interventions(start.plain.theirs()) & mv.to().bit() != 0;
        match game.mills_closed(start, mv.step()).0 {
            0 if game.morris.board.closes_mill(stones, mv.to()) => Fault::SpentMill,
            0 if !game.intervention => Fault::NoMill,
            0 if !is_between => Fault::NoMillOrIntervention,
            1.. if mv.from().is_none() && !matches!(game.mill_while_placing, Take | Mark) => {
                Fault::MillTakesNothing
            }
            _ => self.victim_fault(start, victim),
        }
    }

    /// Why the mover may not remove `victim`.
    fn victim_fault(&self, position: Position, victim: Point) -> Fault {
        let mover = position.side_to_move();
        let name = self.point_name(victim);
        let owner = if position.removes_own_stones() {
            mover
        } else {
            mover.opponent()
        };
        let between = position.debt.flanked.count_ones();
        if position.stone_at(victim) != Some(owner) {
            Fault::NoStone(owner, name)
        } else if between > 0 && u32::from(position.owed(mover)) <= between {
            Fault::NotFlanked(name)
        } else {
            Fault::Protected(name)
        }
    }

    /// What is wrong with an illegal step.
    fn step_fault(&self, position: Position, mv: Move) -> Fault {
        let plain = position.plain;
        let mover = position.side_to_move();
        let to = mv.to();
        let game = self.regional();
        let name = |point: Point| self.point_name(point);
        let may_slide = game.map_or(plain.my_hand() == 0, |game| {
            game.morris.may_slide(plain.my_hand())
        });
        let grounded = match game {
            Some(_) if plain.my_total() != FEWEST_STONES => "",
            Some(game) if game.morris.flying => {
                ", and flying needs an empty hand (rule FlyingCountsHand)"
            }
            Some(_) => ", and no stone flies (rule Flying)",
            None => "",
        };
        match mv.from() {
            None if plain.my_hand() == 0 => Fault::EmptyHand(mover),
            Some(_) if !may_slide => Fault::MustPlace(mover),
            Some(from) if plain.mine() & from.bit() == 0 => Fault::NoStone(mover, name(from)),
            _ if plain.occupied() & to.bit() != 0 => Fault::Occupied(name(to)),
            _ if position.marks().contains(to) => Fault::Marked(name(to)),
            _ if game.is_some_and(|game| game.banned(position, mover) == Some(mv.step())) => {
                Fault::SwingsBack
            }
            Some(from) => Fault::NotAdjacent(name(to), name(from), grounded),
            None => Fault::NoSuchPoint(name(to).into()),
        }
    }
}
