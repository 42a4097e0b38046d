//! Chooses the evaluator for a game.

use std::sync::Arc;

use super::eval::net::file::{self, NetworkFile};
use super::eval::net::{Net, inputs::Family};
use super::eval::{Classic, Explain, Simple, Term};
use super::levels::FIRST_WITH_NETWORK;
use super::settings::EvalKind;
use super::state::Engine;
use crate::rules::{AnyGame, Referee, Rules, State};

/// Evaluates `$body` with a game and the evaluator that an [`EvalKind`] names for it.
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
        match $kind {
            EvalKind::Net => { let $bound = ($game, $net); $body }
            EvalKind::Classic => { let $bound = ($game, Classic); $body }
            EvalKind::Simple => { let $bound = ($game, Simple); $body }
        }
    };
}
pub(super) use with_evaluator;

impl Engine {
    /// The static evaluation of the current position, as terms that add up to it.
    pub fn explain(&self, game: &Referee) -> Vec<Term> {
        let rules = game.rules();
        let position = game.position();
        let evaluation = self.evaluation(&rules);
        let network = &self.resources.network;
        with_evaluator!(rules.game(position), evaluation, net(network, &rules), (game, evaluator) => {
            evaluator.terms(&game, State::of(position))
        })
    }

    /// The evaluation in force: the network suits only games like its own, and is too good for the
    /// low levels.
    pub(super) fn evaluation(&self, rules: &Rules) -> EvalKind {
        let may_use_network = family(rules).is_some() && self.settings.level >= FIRST_WITH_NETWORK;
        match self.settings.evaluation {
            EvalKind::Net if !may_use_network => EvalKind::Classic,
            chosen => chosen,
        }
    }
}

fn family(rules: &Rules) -> Option<Family> {
    Net::family_for(&rules.regional()?)
}

/// The loaded network if it is for these rules, or else the embedded one.
pub fn net<'a>(loaded: &'a Option<Arc<NetworkFile>>, rules: &Rules) -> Net<'a> {
    let family = family(rules).expect("only rules that have a network are evaluated by one");
    let loaded = loaded.as_ref().map(|file| file.net());
    (loaded.filter(|net| net.family == family)).unwrap_or_else(|| file::embedded(family))
}
