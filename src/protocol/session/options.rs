//! The options that concern the protocol alone, and the list of all options.

use std::time::Duration;

use crate::engine::{Engine, OptionError, OptionKind};
use crate::protocol::{Dialect, OptionLine};
use crate::rules::{GAMES_OWN, RuleChoice, Variant, excerpt};

const SPLIT_CAPTURES: &str = "SplitCaptures";
const SHOW_WDL: &str = "UCI_ShowWDL";
/// The name under which Sanmill's runner passes its time for a move.
const MOVE_TIME: &str = "MoveTimeMs";
const LONGEST_MOVE_TIME: u32 = 3_600_000;
/// How GBGP's GUIs choose the game.
const TWELVE_MEN: &str = "TwelveMensMorris";

/// What the command line sets before the first command.
#[derive(Clone, Copy, Debug, Default)]
pub struct Launch {
    pub choice: RuleChoice,
    pub split_captures: bool,
}

pub struct Options {
    launch: Launch,
    pub split_captures: bool,
    pub shows_chances: bool,
    /// The time for a `go` with no limit, in place of the engine's own default.
    pub move_time: Option<Duration>,
}

impl Options {
    pub fn new(launch: Launch) -> Self {
        Self {
            launch,
            split_captures: launch.split_captures,
            shows_chances: false,
            move_time: None,
        }
    }

    /// Sets one of these options, or one of the engine's.
    pub fn set(
        &mut self,
        engine: &mut Engine,
        dialect: Dialect,
        name: &str,
        value: &str,
    ) -> Result<(), OptionError> {
        let bad_value = |name, expected: &str| OptionError::BadValue {
            name,
            value: excerpt(value),
            expected: expected.into(),
        };
        let check = |name| {
            let truth = value.to_ascii_lowercase().parse::<bool>();
            truth.map_err(|_| bad_value(name, "one of false, true"))
        };
        if name.eq_ignore_ascii_case(SPLIT_CAPTURES) {
            self.split_captures = check(SPLIT_CAPTURES)?;
        } else if name.eq_ignore_ascii_case(SHOW_WDL) {
            self.shows_chances = check(SHOW_WDL)?;
        } else if name.eq_ignore_ascii_case(MOVE_TIME) {
            let expected = format!("a whole number from 0 to {LONGEST_MOVE_TIME}");
            let time: u32 = (value.parse().ok())
                .filter(|&time| time <= LONGEST_MOVE_TIME)
                .ok_or_else(|| bad_value(MOVE_TIME, &expected))?;
            self.move_time = (time > 0).then(|| Duration::from_millis(time.into()));
        } else if name.eq_ignore_ascii_case(TWELVE_MEN) && dialect == Dialect::Gbgp {
            let variant = match check(TWELVE_MEN)? {
                true => Variant::Twelve,
                false => Variant::Nine,
            };
            engine.set_option("Game", variant.name())?;
        } else {
            engine.set_option(name, value)?;
        }
        Ok(())
    }

    /// Every option, with the defaults that the flags and the dialect give.
    pub fn list(&self, dialect: Dialect) -> Vec<OptionLine> {
        let check = |default| OptionKind::Check { default };
        let move_time = OptionKind::Spin {
            default: 0,
            min: 0,
            max: LONGEST_MOVE_TIME.into(),
        };
        let mut lines: Vec<OptionLine> = (Engine::options().iter())
            .map(|option| line(option.name, option.kind))
            .collect();
        let variant = self.launch.choice.variant.unwrap_or_default();
        for line in &mut lines {
            let chosen = self
                .launch
                .choice
                .house_rules
                .chosen()
                .find(|rule| rule.0 == line.name);
            match (line.name, chosen) {
                ("Game", _) => line.default = Some(variant.name().into()),
                ("FullBoard", _) if dialect == Dialect::Gbgp => {
                    line.default = Some(full_board(dialect).into())
                }
                (_, Some((_, value))) => line.default = Some(value),
                (_, None) => {}
            }
        }
        lines.push(line(SHOW_WDL, check(false)));
        lines.push(line(MOVE_TIME, move_time));
        lines.push(line(SPLIT_CAPTURES, check(self.launch.split_captures)));
        if dialect == Dialect::Gbgp {
            let twelve = variant == Variant::Twelve;
            lines.push(line(TWELVE_MEN, check(twelve)));
        }
        lines
    }
}

/// The value of `FullBoard` that a dialect's clients play by.
pub fn full_board(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Gbgp => "loss",
        Dialect::Uci | Dialect::Ugi => GAMES_OWN,
    }
}

fn line(name: &'static str, kind: OptionKind) -> OptionLine {
    let typed = |kind, default: Option<String>| OptionLine {
        name,
        kind,
        default,
        ..OptionLine::default()
    };
    match kind {
        OptionKind::Check { default } => typed("check", Some(default.to_string())),
        OptionKind::Spin { default, min, max } => OptionLine {
            range: Some([min, max]),
            ..typed("spin", Some(default.to_string()))
        },
        OptionKind::Combo { default, choices } => OptionLine {
            choices,
            ..typed("combo", Some(default.into()))
        },
        OptionKind::Text { default } => typed("string", Some(default.into())),
        OptionKind::Button => typed("button", None),
    }
}
