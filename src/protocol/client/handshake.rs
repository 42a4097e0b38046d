//! What an engine says about itself, and the options that set it up for a game.

use super::info::after;
use super::{Proto, sanmill};
use crate::protocol::Command;
use crate::rules::{GAMES_OWN, RULES, Rule, Rules, excerpt};

/// The most options that are remembered.
const MOST_OPTIONS: usize = 1000;

/// The rules that only end games, which an engine can play by without knowing them.
const DRAW_RULES: [&str; 3] = ["MoveLimit", "EndgameMoveLimit", "Repetition"];

#[derive(Default)]
pub struct Handshake {
    pub name: Option<String>,
    options: Vec<ListedOption>,
}

pub struct ListedOption {
    name: String,
    is_button: bool,
    pub default: String,
    choices: Vec<String>,
}

impl Handshake {
    /// Takes in one line.
    pub(super) fn read(&mut self, words: &[&str]) {
        match words {
            ["id", "name", name @ ..] => self.name = Some(excerpt(&name.join(" "))),
            ["option", "name", rest @ ..] if self.options.len() < MOST_OPTIONS => {
                let (name, rest) = rest.split_at(rest.iter().take_while(|&&w| w != "type").count());
                let choices = rest.windows(2).filter(|pair| pair[0] == "var");
                self.options.push(ListedOption {
                    name: excerpt(&name.join(" ")),
                    is_button: rest.get(1) == Some(&"button"),
                    default: excerpt(after(rest, "default").first().unwrap_or(&"")),
                    choices: choices
                        .map(|pair| excerpt(pair[1]))
                        .take(MOST_OPTIONS)
                        .collect(),
                });
            }
            _ => {}
        }
    }

    pub fn option(&self, name: &str) -> Option<&ListedOption> {
        (self.options.iter()).find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// The commands that set the rules and then the user's `own` options, or why the engine cannot
    /// be told the rules.
    pub fn set_up(
        &self,
        proto: Proto,
        rules: Rules,
        own: &[(String, String)],
    ) -> Result<Vec<Command>, String> {
        let mut options = proto.rule_options(rules)?;
        if proto == Proto::Sanmill {
            options.extend(sanmill::FULL_STRENGTH.map(|(name, value)| (name, value.into())));
        }
        if let Some(ListedOption { choices, .. }) = self.option("Game") {
            let game = rules.variant.name();
            if !choices.is_empty() && !choices.iter().any(|it| it.eq_ignore_ascii_case(game)) {
                return Err(format!("its option Game has no value {game}"));
            }
            options.push(("Game", game.into()));
        }
        let house_rules = rules.house_rules();
        let is_own = |rule: &Rule| own.iter().any(|(name, _)| Rule::named(name) == Ok(rule));
        for rule in RULES.iter().filter(|rule| rule.applies_to(rules.variant)) {
            let name = rule.name;
            let value = rule.option_for(&rules);
            let is_house_rule = house_rules.iter().any(|(other, _)| *other == name);
            match self.option(name).map(|option| option.default.as_str()) {
                Some(default) if is_house_rule || ![&value, GAMES_OWN].contains(&default) => {
                    options.push((name, value));
                }
                None if is_house_rule
                    && proto != Proto::Sanmill
                    && !is_own(rule)
                    && !DRAW_RULES.contains(&name) =>
                {
                    return Err(format!(
                        "it lists no option {name}; if it plays that way anyhow, give it option.{name}={value}"
                    ));
                }
                _ => {}
            }
        }
        let rules = options.iter().map(|(name, value)| (*name, value));
        let own = own.iter().map(|(name, value)| (name.as_str(), value));
        let commands = rules.chain(own).filter_map(|(name, value)| {
            // A button is pressed by its bare name, and not at all for `false`.
            let value = match self.option(name).is_some_and(|option| option.is_button) {
                true => (value != "false").then(String::new)?,
                false => value.clone(),
            };
            let name = name.into();
            Some(Command::SetOption { name, value })
        });
        Ok(commands.collect())
    }
}
