//! Chooses the evaluator for a game.

use super::eval::net::Net;
use super::eval::{Classic, Explain, Simple, Term};
use super::search::full::{self, Workspace};
use super::search::{Evaluator, MoveOrder, Report, Task};
use super::settings::EvalKind;
use crate::cpu::{Cpu, with_cpu};
use crate::rules::{AnyGame, Position, Rules, State};

/// Evaluates `$body` with a game and the evaluator that an [`EvalKind`] names for it. Where there
/// is no `$net`, the classic evaluation stands in.
macro_rules! with_evaluator {
    ($any:expr, $kind:expr, $net:expr, $bound:pat => $body:expr) => {
        match $any {
            AnyGame::Plain(game) => with_evaluator!(@rings game, $kind, $net, $bound => $body),
            AnyGame::Regional(game) => with_evaluator!(@rings game, $kind, $net, $bound => $body),
            AnyGame::ThreeMens(game) => { let $bound = (game, Simple); $body }
            AnyGame::TicTacToe(game) => { let $bound = (game, Simple); $body }
        }
    };
    (@rings $game:ident, $kind:expr, $net:expr, $bound:pat => $body:expr) => {
        match ($kind, $net) {
            (EvalKind::Net, Some(net)) => { let $bound = ($game, net); $body }
            (EvalKind::Net | EvalKind::Classic, _) => { let $bound = ($game, Classic); $body }
            (EvalKind::Simple, _) => { let $bound = ($game, Simple); $body }
        }
    };
}
pub(super) use with_evaluator;

/// The static evaluation of an unfinished position, as terms that add up to it.
pub fn terms(
    rules: Rules,
    evaluation: EvalKind,
    net: Option<Net>,
    position: Position,
) -> Vec<Term> {
    with_evaluator!(rules.game(position), evaluation, net, (game, evaluator) => {
        evaluator.terms(&game, State::of(position))
    })
}

/// Runs the full search. Here its game, its evaluator and the instruction set become types.
pub fn search_fully(
    game: AnyGame,
    evaluation: EvalKind,
    net: Option<Net>,
    task: &Task,
    workspace: &mut Workspace,
    on_report: &mut dyn FnMut(&Report),
) -> Report {
    fn run<G: MoveOrder, E: Evaluator<G>>(
        game: G,
        evaluator: E,
        task: &Task,
        workspace: &mut Workspace,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        with_cpu!(cpu => if E::IS_NETWORK {
            full::run(cpu, game, evaluator, task, workspace, on_report)
        } else {
            full::run(cpu.narrow(), game, evaluator, task, workspace, on_report)
        })
    }
    with_evaluator!(game, evaluation, net, (game, evaluator) => {
        run(game, evaluator, task, workspace, on_report)
    })
}
