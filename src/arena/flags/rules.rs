//! Settles the rules that the referee and all the engines play by.

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::arena::config::games::MatchSettings;
use crate::protocol::client::{Proto, flies_from_hand};
use crate::rules::{Rule, RuleError};

impl MatchSettings {
    /// Adds to the chosen rules those that the engines' options and kinds call for.
    pub fn settle_rules(&mut self) -> Result<()> {
        let mut house_rules = self.choice.house_rules;
        for (name, value) in self.engines.iter().flat_map(|engine| &engine.options) {
            let mut with_option = house_rules;
            match with_option.set(name, value) {
                Err(RuleError::Unknown(_)) => continue,
                other => other.with_context(|| format!("option.{name}"))?,
            }
            let kept = house_rules
                .chosen()
                .all(|old| with_option.chosen().any(|new| new == old));
            ensure!(
                kept,
                "{name} is a rule of the game, so it must be the same for all"
            );
            house_rules = with_option;
        }
        let chosen = self.choice.rules()?;
        self.rules = house_rules.apply(chosen.variant)?;
        if self.rules != chosen {
            let rules = self.rules.summary();
            self.warnings.push(format!(
                "the engines' options set rules, so all play {rules}"
            ));
        }

        let counts_hand = Rule::named("FlyingCountsHand")?.name;
        if self
            .engines
            .iter()
            .any(|engine| engine.proto == Proto::Sanmill)
            && flies_from_hand(self.rules)
            && house_rules.chosen().all(|(name, _)| name != counts_hand)
        {
            self.rules.set(counts_hand, "false")?;
            let rules = self.rules.summary();
            self.warnings.push(format!(
                "Sanmill flies only with an empty hand, so all play {rules}"
            ));
        }

        for engine in &self.engines {
            let (proto, game) = (engine.proto.name(), self.rules.variant);
            let needed = (engine.proto.rule_options(self.rules)).map_err(|reason| {
                anyhow!("proto={proto} cannot play {game} by these rules: {reason}")
            })?;
            for (name, value) in &engine.options {
                let mut same_name = needed.iter().filter(|it| it.0.eq_ignore_ascii_case(name));
                if same_name.any(|it| !it.1.eq_ignore_ascii_case(value)) {
                    bail!(
                        "option.{name} changes the rules: use -game and -rule, for the referee too"
                    );
                }
            }
        }
        Ok(())
    }
}
