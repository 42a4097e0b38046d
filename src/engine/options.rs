//! The engine's options as text, for front ends: one table gives their names, kinds and effects.

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::Duration;

use super::eval::net::file::NetworkError;
use super::levels::{FULL_STRENGTH, LEAST_ELO, MOST_ELO};
use super::option_error::OptionError;
use super::resources::{AUTOMATIC, EMPTY};
use super::search::Value;
use super::settings::{Algorithm, EvalKind, Settings};
use super::state::{DEFAULT_HASH_MEGABYTES, Engine};
use crate::rules::{GAMES_OWN, RULES, Rule, RuleValues, Rules, Variant, excerpt};
use crate::tablebase::Bundle;

/// The values that an option takes, with its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check {
        /// The value at the start.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// The value at the start.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of a few words.
    Combo {
        /// The value at the start.
        default: &'static str,
        /// The words.
        choices: &'static [&'static str],
    },
    /// Any text, such as a file's name.
    Text {
        /// The value at the start.
        default: &'static str,
    },
    /// An action, which takes no value.
    Button,
}

/// One of the engine's options.
#[derive(Clone, Copy, Debug)]
pub struct EngineOption {
    /// The name, which [`Engine::set_option`] takes in any case.
    pub name: &'static str,
    /// Its values and default.
    pub kind: OptionKind,
    effect: Effect,
}

/// Gets a check as 0 or 1, a spin as itself, and a combo as the index of the choice.
type SetNumber = fn(&mut Engine, i64);
/// May refuse the file that the text names.
type SetText = fn(&mut Engine, &str) -> Result<(), NetworkError>;

#[derive(Clone, Copy, Debug)]
enum Effect {
    Number(SetNumber),
    Text(SetText),
    Hash,
    Game,
    Rule,
}

const fn option(name: &'static str, kind: OptionKind, effect: Effect) -> EngineOption {
    EngineOption { name, kind, effect }
}

const fn check(name: &'static str, default: bool, apply: SetNumber) -> EngineOption {
    option(name, OptionKind::Check { default }, Effect::Number(apply))
}

const fn range(default: i64, values: RangeInclusive<i64>) -> OptionKind {
    OptionKind::Spin {
        default,
        min: *values.start(),
        max: *values.end(),
    }
}

const fn spin(
    name: &'static str,
    default: i64,
    values: RangeInclusive<i64>,
    apply: SetNumber,
) -> EngineOption {
    option(name, range(default, values), Effect::Number(apply))
}

/// The first choice is the default.
const fn combo(name: &'static str, choices: &'static [&str], apply: SetNumber) -> EngineOption {
    let default = choices[0];
    let kind = OptionKind::Combo { default, choices };
    option(name, kind, Effect::Number(apply))
}

const fn text(name: &'static str, default: &'static str, apply: SetText) -> EngineOption {
    option(name, OptionKind::Text { default }, Effect::Text(apply))
}

/// Every option: the game, the house rules, and the settings.
static OPTIONS: LazyLock<Vec<EngineOption>> = LazyLock::new(|| {
    let choices = Vec::from_iter(Variant::ALL.iter().map(|variant| variant.name())).leak();
    let game = OptionKind::Combo {
        default: Variant::default().name(),
        choices,
    };
    let rules = RULES
        .iter()
        .map(|rule| option(rule.name, rule_kind(rule), Effect::Rule));
    let all = [option("Game", game, Effect::Game)]
        .into_iter()
        .chain(rules);
    all.chain(SETTINGS.iter().copied()).collect()
});

/// Some clients send every option's default, which must not make one game of another. So a rule
/// that the games differ in has the default `game`.
fn rule_kind(rule: &Rule) -> OptionKind {
    let usual = Rules::default().value(rule);
    let is_shared = rule.has_one_default();
    match (rule.values, usual.parse()) {
        (RuleValues::Truth, _) if is_shared => OptionKind::Check {
            default: usual == "true",
        },
        (RuleValues::Number { min, max }, Ok(default)) if is_shared => OptionKind::Spin {
            default,
            min: min.into(),
            max: max.into(),
        },
        (RuleValues::Number { .. }, _) => OptionKind::Text { default: GAMES_OWN },
        _ => OptionKind::Combo {
            default: GAMES_OWN,
            choices: [&[GAMES_OWN], rule.words()].concat().leak(),
        },
    }
}

const DEFAULT: Settings = Settings::DEFAULT;

/// The options other than the game and its rules.
#[rustfmt::skip]
const SETTINGS: &[EngineOption] = &[
    option("Hash", range(DEFAULT_HASH_MEGABYTES as i64, 1..=65_536), Effect::Hash),
    option("Clear Hash", OptionKind::Button, Effect::Number(|engine, _| engine.clear_hash())),
    spin("Threads", 1, 1..=256, |engine, count| engine.set_threads(count as usize)),
    spin("MultiPV", DEFAULT.multi_pv as i64, 1..=256, |engine, count| {
        engine.settings.multi_pv = count as usize;
    }),
    check("Ponder", DEFAULT.ponder, |engine, on| engine.settings.ponder = on != 0),
    spin("Move Overhead", DEFAULT.move_overhead.as_millis() as i64, 0..=5000, |engine, time| {
        engine.settings.move_overhead = Duration::from_millis(time as u64);
    }),
    combo("Search", &["full", "alphabeta", "minimax"], |engine, index| {
        let choices = [Algorithm::Full, Algorithm::AlphaBeta, Algorithm::Minimax];
        engine.settings.algorithm = choices[index as usize];
    }),
    combo("Eval", &["net", "classic", "simple"], |engine, index| {
        let choices = [EvalKind::Net, EvalKind::Classic, EvalKind::Simple];
        engine.settings.evaluation = choices[index as usize];
    }),
    text("EvalFile", EMPTY, |engine, path| {
        engine.resources.set_network(path)?;
        engine.resources.check_network(&engine.rules);
        Ok(())
    }),
    check("OwnBook", true, |engine, on| engine.use_embedded(Bundle::Opening, on != 0)),
    check("OwnEndgames", true, |engine, on| engine.use_embedded(Bundle::Endgames, on != 0)),
    text("TablePath", AUTOMATIC, |engine, path| {
        engine.set_table_path(path);
        // Looking now tells the user at once if the folder is wrong.
        if path != AUTOMATIC {
            engine.resources.inspect(&engine.rules);
        }
        Ok(())
    }),
    spin("Skill Level", DEFAULT.level as i64, 0..=FULL_STRENGTH as i64, |engine, level| {
        engine.settings.level = level as u32;
    }),
    check("UCI_LimitStrength", DEFAULT.limits_strength, |engine, on| {
        engine.settings.limits_strength = on != 0;
    }),
    spin("UCI_Elo", DEFAULT.elo as i64, LEAST_ELO as i64..=MOST_ELO as i64, |engine, elo| {
        engine.settings.elo = elo as u32;
    }),
    check("Pressure", DEFAULT.presses, |engine, on| engine.settings.presses = on != 0),
    spin("Variety", DEFAULT.variety as i64, 0..=100, |engine, margin| {
        engine.settings.variety = margin as Value;
    }),
    spin("Seed", DEFAULT.seed as i64, 0..=i32::MAX as i64, |engine, seed| {
        engine.settings.seed = seed as u64;
    }),
];

impl Engine {
    /// Every option, in the order in which to list them.
    pub fn options() -> &'static [EngineOption] {
        &OPTIONS
    }

    /// Sets an option. Case matters in neither the name nor the value, which a button ignores.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let option = OPTIONS
            .iter()
            .find(|option| option.name.eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| OptionError::Unknown(excerpt(name)))?;
        option.set(self, value.trim())
    }
}

impl EngineOption {
    fn set(&self, engine: &mut Engine, value: &str) -> Result<(), OptionError> {
        let mut choice = engine.choice;
        match self.effect {
            Effect::Number(apply) => apply(engine, self.number(value)?),
            Effect::Text(apply) => apply(engine, value).map_err(|reason| OptionError::BadFile {
                name: self.name,
                path: excerpt(value),
                reason: reason.to_string(),
            })?,
            Effect::Hash => engine.set_hash(self.number(value)? as usize)?,
            Effect::Game => choice.variant = Some(Variant::ALL[self.number(value)? as usize]),
            Effect::Rule => {
                let value = Rule::named(self.name)?.value_of_option(value);
                choice.house_rules.set(self.name, value)?;
            }
        }
        Ok(engine.choose_rules(choice)?)
    }

    fn number(&self, value: &str) -> Result<i64, OptionError> {
        let one_of = |words: &[&str]| {
            let index = words.iter().position(|w| w.eq_ignore_ascii_case(value));
            let index = index.map(|index| index as i64);
            index.ok_or_else(|| format!("one of {}", words.join(", ")))
        };
        let number = match self.kind {
            OptionKind::Check { .. } => one_of(&["false", "true"]),
            OptionKind::Combo { choices, .. } => one_of(choices),
            OptionKind::Spin { min, max, .. } => (value.parse().ok())
                .filter(|number| (min..=max).contains(number))
                .ok_or_else(|| format!("a whole number from {min} to {max}")),
            OptionKind::Button | OptionKind::Text { .. } => Ok(0),
        };
        number.map_err(|expected| OptionError::BadValue {
            name: self.name,
            value: excerpt(value),
            expected,
        })
    }
}
