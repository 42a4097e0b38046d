//! The engine's options: one table gives their names, kinds and effects.

use std::sync::LazyLock;
use std::time::Duration;

use super::Engine;
use super::eval::net::file::NetworkError;
use super::levels::FULL_STRENGTH;
use super::resources::{AUTOMATIC, EMPTY};
use crate::engine::search::Value;
use crate::rules::{GAMES_OWN, RULES, Rule, RuleError, RuleValues, Rules, Variant, excerpt};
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
    Game,
    Rule,
}

/// Why an option was not set. The engine is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option '{0}'")]
    Unknown(String),
    /// The option does not take this value.
    #[error("bad value '{value}' for {name}: expected {expected}")]
    BadValue {
        /// The option.
        name: &'static str,
        /// The value given.
        value: String,
        /// What the option takes.
        expected: String,
    },
    /// The option names a file that cannot be used.
    #[error("{name} '{path}' {reason}")]
    BadFile {
        /// The option.
        name: &'static str,
        /// The file.
        path: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The system refused the memory for a hash table of so many megabytes.
    #[error("no memory for a Hash of {0} MB")]
    NoMemory(usize),
    /// The game and the house rules would make no sense together.
    #[error(transparent)]
    Rules(RuleError),
}

impl From<RuleError> for OptionError {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::BadValue {
                name,
                value,
                expected,
            } => Self::BadValue {
                name,
                value,
                expected,
            },
            other => Self::Rules(other),
        }
    }
}

const fn option(name: &'static str, kind: OptionKind, effect: Effect) -> EngineOption {
    EngineOption { name, kind, effect }
}

const fn check(name: &'static str, default: bool, apply: SetNumber) -> EngineOption {
    option(name, OptionKind::Check { default }, Effect::Number(apply))
}

const fn spin(name: &'static str, [default, min, max]: [i64; 3], apply: SetNumber) -> EngineOption {
    let kind = OptionKind::Spin { default, min, max };
    option(name, kind, Effect::Number(apply))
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
pub static OPTIONS: LazyLock<Vec<EngineOption>> = LazyLock::new(|| {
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
    let mut games = Variant::ALL
        .iter()
        .filter(|&&variant| rule.applies_to(variant));
    let is_shared = games.all(|&variant| Rules::new(variant).value(rule) == usual);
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

/// The values of the `Search` option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Full,
    AlphaBeta,
    Minimax,
}

/// The values of the `Eval` option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EvalKind {
    #[default]
    Net,
    Classic,
    Simple,
}

/// What the options have set, apart from the rules. The defaults are those in [`SETTINGS`].
#[derive(Clone, Copy, Debug, Default)]
pub struct OptionValues {
    pub hash_megabytes: usize,
    pub threads: usize,
    pub lines: usize,
    pub ponders: bool,
    pub overhead: Duration,
    pub algorithm: Algorithm,
    pub evaluation: EvalKind,
    pub level: u32,
    pub variety: Value,
    pub seed: u64,
}

/// Spins list their default, least and greatest values.
#[rustfmt::skip]
pub const SETTINGS: &[EngineOption] = &[
    spin("Hash", [16, 1, 65_536], |engine, size| engine.settings.hash_megabytes = size as usize),
    option("Clear Hash", OptionKind::Button, Effect::Number(|engine, _| engine.table.clear())),
    spin("Threads", [1, 1, 256], |engine, count| engine.settings.threads = count as usize),
    spin("MultiPV", [1, 1, 256], |engine, count| engine.settings.lines = count as usize),
    check("Ponder", false, |engine, on| engine.settings.ponders = on != 0),
    spin("Move Overhead", [10, 0, 5000], |engine, milliseconds| {
        engine.settings.overhead = Duration::from_millis(milliseconds as u64);
    }),
    combo("Search", &["full", "alphabeta", "minimax"], |engine, index| {
        let choices = [Algorithm::Full, Algorithm::AlphaBeta, Algorithm::Minimax];
        engine.settings.algorithm = choices[index as usize];
    }),
    combo("Eval", &["net", "classic", "simple"], |engine, index| {
        let choices = [EvalKind::Net, EvalKind::Classic, EvalKind::Simple];
        engine.settings.evaluation = choices[index as usize];
    }),
    text("EvalFile", EMPTY, |engine, path| engine.resources.set_network(path)),
    check("OwnBook", true, |engine, on| engine.resources.set_bundle(Bundle::Opening, on != 0)),
    check("OwnEndgames", true, |engine, on| engine.resources.set_bundle(Bundle::Endgames, on != 0)),
    text("TablePath", AUTOMATIC, |engine, path| {
        engine.resources.set_folder(path);
        // Looking now tells the user at once if the folder is wrong.
        if path != AUTOMATIC {
            engine.resources.inspect(&engine.rules);
        }
        Ok(())
    }),
    spin("Skill Level", [FULL_STRENGTH as i64, 0, FULL_STRENGTH as i64], |engine, level| {
        engine.settings.level = level as u32;
    }),
    spin("Variety", [0, 0, 100], |engine, margin| engine.settings.variety = margin as Value),
    spin("Seed", [0, 0, i32::MAX as i64], |engine, seed| engine.settings.seed = seed as u64),
];

impl EngineOption {
    pub(super) fn named(name: &str) -> Result<&'static Self, OptionError> {
        OPTIONS
            .iter()
            .find(|option| option.name.eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| OptionError::Unknown(excerpt(name)))
    }

    pub(super) fn reset(&self, engine: &mut Engine) {
        let default = match self.kind {
            OptionKind::Check { default } => default.to_string(),
            OptionKind::Spin { default, .. } => default.to_string(),
            OptionKind::Combo { default, .. } | OptionKind::Text { default } => default.into(),
            OptionKind::Button => return,
        };
        self.set(engine, &default)
            .expect("an option takes its own default");
    }

    pub(super) fn set(&self, engine: &mut Engine, value: &str) -> Result<(), OptionError> {
        let value = value.trim();
        let mut choice = engine.choice;
        match self.effect {
            Effect::Number(apply) => apply(engine, self.number(value)?),
            Effect::Text(apply) => apply(engine, value).map_err(|reason| OptionError::BadFile {
                name: self.name,
                path: excerpt(value),
                reason: reason.to_string(),
            })?,
            Effect::Game => choice.variant = Some(Variant::ALL[self.number(value)? as usize]),
            Effect::Rule => choice.house_rules.set(self.name, value)?,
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
