//! Checks a move, and names the rule that forbids an illegal one.

use super::morris::{FEWEST_STONES, MillWhilePlacing, Regional};
use super::{Fault, Game, Move, MoveError, Point, Position, Rules, State, with_game};

impl Rules {
    /// A legal move as [`Self::moves`] lists it, which may be with its captures in another order.
    pub(crate) fn check_move(&self, position: Position, mv: Move) -> Result<Move, MoveError> {
        let fault = match (self.outcome(position), self.regional()) {
            (Some(outcome), _) => Some(Fault::GameOver(outcome)),
            (None, Some(game)) => self.turn_fault(&game, position, mv).err(),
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

    /// Plays a turn token by token, up to the first that the rules forbid.
    fn turn_fault(&self, game: &Regional, start: Position, mv: Move) -> Result<(), Fault> {
        let mover = start.side_to_move();
        let example = |position, so_far: Option<Move>| {
            let ending = game.moves(position)[0];
            let join = |so_far| ending.captures().fold(so_far, Move::then_taking);
            self.move_text(so_far.map_or(ending, join))
        };
        let mut now = match (start.owed(mover) > 0, mv.is_removal()) {
            (true, true) => start,
            (true, false) => return Err(Fault::MustRemove(mover, example(start, None))),
            (false, true) => return Err(Fault::NoMill),
            (false, false) if game.can_step(start, mv) => game.arrive(start, mv.step()),
            (false, false) => return Err(self.step_fault(start, mv)),
        };
        for (taken, victim) in (0..).zip(mv.captures()) {
            if now.side_to_move() != mover {
                return Err(match taken {
                    0 => self.nothing_earned(game, start, mv, victim),
                    _ => Fault::TakesOnly(taken),
                });
            }
            if game.removable(now) & victim.bit() == 0 {
                return Err(self.victim_fault(now, victim));
            }
            now = game.remove(now, victim);
        }
        if now.side_to_move() != mover {
            return Ok(());
        }
        let cause = match mv.capture() {
            Some(_) => "it must take another stone",
            None if now.debt.flanked != 0 => "it comes between two stones, so it must take",
            None => "it closes a mill, so it must take a stone",
        };
        Err(Fault::CaptureMissing {
            so_far: mv,
            cause,
            example: example(now, Some(mv)),
        })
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
        let (mover, name) = (position.side_to_move(), self.point_name(victim));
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
        let (plain, mover, to) = (position.plain, position.side_to_move(), mv.to());
        let (game, name) = (self.regional(), |point: Point| self.point_name(point));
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
