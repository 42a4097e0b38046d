//! Which evaluation is in force, and what it says of a position without a search.

use super::eval::Term;
use super::evaluators::terms;
use super::levels::FIRST_WITH_NETWORK;
use super::scale::Scale;
use super::search::{Chances, Score, Value};
use super::settings::EvalKind;
use super::state::Engine;
use crate::rules::{Referee, Rules};

impl Engine {
    /// The static evaluation of the current position, as terms that add up to it. The last term
    /// brings the others' sum to the scale of [`Score::Estimate`].
    pub fn explain(&self, game: &Referee) -> Vec<Term> {
        let (mut terms, value, scale) = self.static_evaluation(game);
        terms.push(Term {
            name: "to the common scale",
            counts: [0, 0],
            value: scale.centipawns(value, 0) - value,
        });
        terms
    }

    /// The chances that the static evaluation gives the side to move, with no search and no tables.
    pub fn chances(&self, game: &Referee) -> Chances {
        if let Some(outcome) = game.outcome() {
            return Score::of_outcome(outcome, game.position().side_to_move()).into();
        }
        let (_, value, scale) = self.static_evaluation(game);
        scale.chances(value, 0)
    }

    fn static_evaluation(&self, game: &Referee) -> (Vec<Term>, Value, Scale) {
        let rules = game.rules();
        let position = game.position();
        let evaluation = self.usual_evaluation(&rules);
        let net = self.resources.net_for(evaluation, &rules);
        let terms = terms(rules, evaluation, net, position);
        let value = terms.iter().map(|term| term.value).sum();
        (terms, value, Scale::new(rules, evaluation, position))
    }

    /// The evaluation outside a search. The network is too good for the low levels.
    pub(super) fn usual_evaluation(&self, rules: &Rules) -> EvalKind {
        self.evaluation(rules, self.settings.strength() >= FIRST_WITH_NETWORK)
    }

    /// The chosen evaluation, or `classic` where the network is not allowed or does not suit the game.
    pub(super) fn evaluation(&self, rules: &Rules, allows_network: bool) -> EvalKind {
        let has_network = self.resources.has_net(rules);
        match self.settings.evaluation {
            EvalKind::Net if !(has_network && allows_network) => EvalKind::Classic,
            chosen => chosen,
        }
    }
}
