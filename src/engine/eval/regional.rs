//! Evaluates a regional game: as the plain game beneath it, plus a term for each switch that
//! changes what a position is worth. A network of the general family sees all that for itself.

use super::classic::{self, Classic};
use super::net::Net;
use super::simple::Simple;
use super::term::{Explain, Term};
use crate::cpu::{Baseline, Cpu};
use crate::engine::patterns::goes_anywhere;
use crate::engine::search::{Evaluator, Value};
use crate::rules::morris::{MillWhilePlacing, Morris, Regional};
use crate::rules::{PlainPosition, Player, Position, State};

/// A little less than a stone, so that the search goes on to choose the victim.
const REMOVAL_OWED: Value = 80;
/// At the count, the side with more mills gains one stone however many more it has.
const LEAD_IN_MILLS: Value = 90;
const MILL_TO_COUNT: Value = 25;
const INTERVENTION: Value = 35;
/// Marks clear just when the sliding begins.
const SLIDE_ONTO_MARK: Value = 6;

/// The terms that any evaluation of the plain game misses.
#[inline(always)]
fn switch_terms(game: &Regional, position: Position) -> [Term; 5] {
    let morris = game.unmarked(position);
    let plain = position.plain();
    let board = game.morris.board;
    let hands = plain.my_hand() + plain.their_hand();
    let mut mills = [0; 2];
    let mut interventions = [0; 2];
    let mut slides = [0; 2];
    for (index, side) in [plain, plain.passed()].into_iter().enumerate() {
        if game.mill_while_placing == MillWhilePlacing::Count && hands > 0 {
            mills[index] = board.count_mills(side.mine()) as i32;
        }
        if game.intervention {
            let reach = if goes_anywhere(&morris, side) {
                board.points
            } else {
                board.neighbours(side.mine())
            };
            interventions[index] = (game.interventions(side.theirs()) & morris.empty(side) & reach)
                .count_ones() as i32;
        }
        if !position.marks().is_empty() {
            slides[index] = board.count_slides(side.mine(), position.marks().bits()) as i32;
        }
    }
    let mover = position.side_to_move();
    let owed = [
        position.owed(mover).into(),
        position.owed(mover.opponent()).into(),
    ];
    let removal = if position.removes_own_stones() {
        -REMOVAL_OWED
    } else {
        REMOVAL_OWED
    };
    let lead = [(mills[0] > mills[1]).into(), (mills[0] < mills[1]).into()];
    [
        Term::new("removals owed", removal, owed),
        Term::new("lead in mills", LEAD_IN_MILLS, lead),
        Term::new("mills to count", MILL_TO_COUNT, mills),
        Term::new("interventions", INTERVENTION, interventions),
        Term::new("slides onto marks", SLIDE_ONTO_MARK, slides),
    ]
}

/// The points where a mill of `player`'s would be spent or banned.
#[inline(always)]
fn void_points(game: &Regional, position: Position, player: Player) -> u32 {
    if game.one_time_mills {
        let spent = position.spent(player);
        let stones = position.plain().stones(player);
        return game.morris.board.completions(stones & spent) & spent;
    }
    game.banned(position, player).map_or(0, |mv| mv.to().bit())
}

#[inline(always)]
fn both_void_points(game: &Regional, position: Position) -> [u32; 2] {
    let mover = position.side_to_move();
    [
        void_points(game, position, mover),
        void_points(game, position, mover.opponent()),
    ]
}

/// The value for the side to move, where `plain_value` judges the plain game for the side that
/// really moves.
#[inline(always)]
fn with_switches(
    game: &Regional,
    position: Position,
    plain_value: impl FnOnce(Position, PlainPosition) -> Value,
) -> Value {
    let sign = if position.must_pass() { -1 } else { 1 };
    let position = position.past_any_pass();
    let mut value = plain_value(position, position.plain());
    for term in switch_terms(game, position) {
        value += term.value;
    }
    sign * value
}

fn with_switch_terms(game: &Regional, position: Position, mut terms: Vec<Term>) -> Vec<Term> {
    let present = switch_terms(game, position).into_iter();
    terms.extend(present.filter(|term| term.counts != [0, 0]));
    terms
}

impl Evaluator<Regional> for Classic {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, _: C, game: &Regional, position: Position) -> Value {
        with_switches(
            game,
            position,
            #[inline(always)]
            |position, plain| {
                classic::value(
                    &game.unmarked(position),
                    plain,
                    both_void_points(game, position),
                )
            },
        )
    }
}

impl Explain<Regional> for Classic {
    fn terms(&self, game: &Regional, position: Position) -> Vec<Term> {
        let terms = classic::terms(
            &game.unmarked(position),
            position.plain(),
            both_void_points(game, position),
        );
        with_switch_terms(game, position, terms)
    }
}

/// For the evaluations that see only the stones.
#[inline(always)]
fn as_plain(
    evaluator: &impl Evaluator<Morris>,
    cpu: impl Cpu,
    game: &Regional,
    position: Position,
) -> Value {
    with_switches(
        game,
        position,
        #[inline(always)]
        |position, plain| evaluator.evaluate(cpu, &game.unmarked(position), plain),
    )
}

fn terms_as_plain(
    evaluator: &impl Explain<Morris>,
    game: &Regional,
    position: Position,
) -> Vec<Term> {
    let terms = evaluator.terms(&game.unmarked(position), position.plain());
    with_switch_terms(game, position, terms)
}

impl Evaluator<Regional> for Simple {
    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, game: &Regional, position: Position) -> Value {
        as_plain(self, cpu, game, position)
    }
}

impl Explain<Regional> for Simple {
    fn terms(&self, game: &Regional, position: Position) -> Vec<Term> {
        terms_as_plain(self, game, position)
    }
}

impl Evaluator<Regional> for Net<'_> {
    const IS_NETWORK: bool = true;

    #[inline(always)]
    fn evaluate<C: Cpu>(&self, cpu: C, game: &Regional, position: Position) -> Value {
        if !self.family.is_general() {
            return as_plain(self, cpu, game, position);
        }
        let sign = if position.must_pass() { -1 } else { 1 };
        sign * self.predict_regional(cpu, position.past_any_pass()).value()
    }
}

impl Explain<Regional> for Net<'_> {
    fn terms(&self, game: &Regional, position: Position) -> Vec<Term> {
        match self.family.is_general() {
            true => self.predict_regional(Baseline, position).terms(),
            false => terms_as_plain(self, game, position),
        }
    }
}
