//! Settles the rules that the referee and all the engines play by.

use anyhow::{Context, Result, anyhow, ensure};

use crate::arena::config::EngineConfig;
use crate::protocol::client::{Proto, flies_from_hand};
use crate::rules::{Rule, RuleChoice, Rules};

/// The chosen rules, with those that the engines' options and kinds call for.
pub fn settle_rules(
    choice: RuleChoice,
    engines: &[EngineConfig],
    warnings: &mut Vec<String>,
) -> Result<Rules> {
    let with_options = add_rule_options(choice, engines)?;
    let mut rules = with_options.rules()?;
    if rules != choice.rules()? {
        warnings.push(format!(
            "the engines' options set rules, so all play {}",
            rules.summary()
        ));
    }

    let counts_hand = Rule::named("FlyingCountsHand")?.name;
    let is_chosen = (with_options.house_rules.chosen()).any(|(name, _)| name == counts_hand);
    let has_sanmill = engines.iter().any(|engine| engine.proto == Proto::Sanmill);
    if has_sanmill && flies_from_hand(rules) && !is_chosen {
        rules.set(counts_hand, "false")?;
        warnings.push(format!(
            "Sanmill flies only with an empty hand, so all play {}",
            rules.summary()
        ));
    }

    for engine in engines {
        ensure_can_play(engine, rules)?;
    }
    Ok(rules)
}

fn add_rule_options(mut choice: RuleChoice, engines: &[EngineConfig]) -> Result<RuleChoice> {
    for (name, value) in engines.iter().flat_map(|engine| &engine.options) {
        let Ok(rule) = Rule::named(name) else {
            continue;
        };
        let before = choice.house_rules;
        let set = choice.house_rules.set(name, rule.value_of_option(value));
        set.with_context(|| format!("option.{name}"))?;
        let is_kept = |old| choice.house_rules.chosen().any(|new| new == old);
        ensure!(
            before.chosen().all(is_kept),
            "{name} is a rule of the game, so it must be the same for all"
        );
    }
    Ok(choice)
}

fn ensure_can_play(engine: &EngineConfig, rules: Rules) -> Result<()> {
    let needed = engine.proto.rule_options(rules).map_err(|reason| {
        let proto = engine.proto.name();
        let game = rules.variant;
        anyhow!("proto={proto} cannot play {game} by these rules: {reason}")
    })?;
    for (name, value) in needed {
        ensure!(
            (engine.option(name)).is_none_or(|own| own.eq_ignore_ascii_case(&value)),
            "option.{name} changes the rules: use -game and -rule, for the referee too"
        );
    }
    Ok(())
}
