//! The results in any PGN files: those of matches, and loose games, such as a club's.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::saved_match::SavedMatch;
use super::tags::MatchTags;
use super::tail::Tail;
use crate::arena::stats::{Anchor, GameSummary, Standings, rating_list, ratings};
use crate::rules::{Player, RuleChoice, Rules, excerpt};
use crate::study::import::Reader;
use crate::study::record::{GameResult, ReadError, Record};
use crate::text::plain;

/// For how many unreadable games of a file the cause is given.
const MOST_QUOTED: usize = 10;

/// Games under one set of rules.
#[derive(Default)]
pub struct Archive {
    choice: RuleChoice,
    /// Different matches may be read together.
    pool: bool,
    rules: Option<Rules>,
    matches: Vec<SavedMatch>,
    loose: LooseGames,
    /// Of the games that may be there twice, and that no number tells apart.
    hashes: HashSet<u64>,
    /// What was left out.
    pub warnings: Vec<String>,
}

/// The games that belong to no match. Each counts singly.
#[derive(Default)]
struct LooseGames {
    standings: Standings,
    seats: HashMap<String, usize>,
}

/// Why a game does not count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LeftOut {
    Unreadable,
    Doubled,
    Unfinished,
    Nameless,
    OtherRules,
}

impl Archive {
    pub fn new(choice: RuleChoice, pool: bool) -> Self {
        Self {
            choice,
            pool,
            ..Self::default()
        }
    }

    pub fn read(&mut self, paths: &[PathBuf]) -> Result<()> {
        for path in paths {
            let name = || path.display().to_string();
            self.read_file(path).with_context(name)?;
        }
        Ok(())
    }

    /// The report of the one match, or else a rating list.
    pub fn report(&self, anchors: &[Anchor]) -> Result<String> {
        let has_loose_games = self.loose.standings.games > 0;
        match &self.matches[..] {
            [] if !has_loose_games => bail!("the files hold no games that count"),
            [only] if !self.pool && anchors.is_empty() => {
                Ok(only.standings.to_string() + &only.standings.remarks())
            }
            matches => {
                let standings = matches.iter().map(|it| &it.standings);
                let groups = ratings(standings.chain([&self.loose.standings]), anchors)?;
                Ok(rating_list(&groups))
            }
        }
    }

    fn read_file(&mut self, path: &Path) -> Result<()> {
        let file = File::open(path)?;
        let tail = Tail::of(&file, None)?;
        let records = Reader::new(tail.whole_games(&file), self.choice.rules()?).trusting_tags();
        let mut left_out = BTreeMap::<LeftOut, u64>::new();
        let mut unreadable = Vec::new();
        let mut has_match = false;
        for (place, record) in (1_u64..).zip(records) {
            let reason = match record {
                Ok(record) if MatchTags::are_in(&record) => {
                    has_match = true;
                    let tags = MatchTags::read(&record).context(format!("record {place}"))?;
                    self.add_match_game(tags, &record)?
                }
                Ok(record) => self.add_loose_game(&record)?,
                Err(ReadError::Input(error)) => return Err(error.into()),
                Err(error) => {
                    if unreadable.len() < MOST_QUOTED {
                        unreadable.push(error);
                    }
                    Some(LeftOut::Unreadable)
                }
            };
            if let Some(reason) = reason {
                *left_out.entry(reason).or_default() += 1;
            }
        }

        // People mistype moves, but a match's file that cannot be read is damaged.
        if let Some(error) = unreadable.first().filter(|_| has_match) {
            bail!("{error}");
        }
        let mut warn = |text: String| self.warnings.push(format!("{}: {text}", path.display()));
        for error in unreadable {
            warn(error.to_string());
        }
        if let Tail::Truncated(_) = tail {
            warn("its last game is cut short, and left out".into());
        }
        for (reason, count) in left_out {
            let (games, are) = match count {
                1 => ("game", "is"),
                _ => ("games", "are"),
            };
            let left_out = |which: &str| format!("{count} {games} {which} {are} left out");
            warn(match reason {
                LeftOut::Unreadable => left_out("that cannot be read"),
                LeftOut::Doubled => format!("{count} doubled {games} {are} counted only once"),
                LeftOut::Unfinished => left_out("with no result"),
                LeftOut::Nameless => left_out("without two different names, as White and Black,"),
                LeftOut::OtherRules => left_out("under other rules"),
            });
        }
        Ok(())
    }

    fn add_match_game(&mut self, tags: MatchTags, record: &Record) -> Result<Option<LeftOut>> {
        let rules = record.rules();
        let number = tags.game.number;
        // A pool may hold several runs of one match, whose games differ though their numbers do not.
        let moves = Vec::from_iter(record.main_line().turns.iter().map(|turn| turn.mv));
        if self.pool && self.has_seen((&tags.info.identity, &tags.builds, number, moves)) {
            return Ok(Some(LeftOut::Doubled));
        }
        let is_its_match = |it: &SavedMatch| {
            it.standings.info.identity == tags.info.identity
                && it.rebuilt_in(&tags).is_none()
                && !(self.pool && it.numbers.contains(number))
        };
        let known = self.matches.iter().position(is_its_match);
        if known.is_none() {
            self.ensure_pooled(Some(&tags))?;
        }
        let wanted = self.wanted_rules(rules)?;
        ensure!(
            rules == wanted,
            "its games are {}, not {}",
            rules.summary(),
            wanted.summary()
        );
        let index = known.unwrap_or_else(|| {
            self.matches.push(SavedMatch::new(tags.info.clone()));
            self.matches.len() - 1
        });
        let is_new = self.matches[index].add(tags);
        Ok((!is_new).then_some(LeftOut::Doubled))
    }

    fn add_loose_game(&mut self, record: &Record) -> Result<Option<LeftOut>> {
        let winner = match record.result() {
            GameResult::Win(player) => Some(player),
            GameResult::Draw => None,
            GameResult::Unknown => return Ok(Some(LeftOut::Unfinished)),
        };
        let names = ["White", "Black"].map(|tag| excerpt(&plain(record.tag(tag).unwrap_or(""))));
        if names[0] == names[1] || names.iter().any(|name| matches!(&**name, "" | "?")) {
            return Ok(Some(LeftOut::Nameless));
        }
        // Where the user has chosen the rules, they pick the games.
        let is_chosen =
            self.choice.variant.is_some() || self.choice.house_rules.chosen().count() > 0;
        if is_chosen && record.rules() != self.choice.rules()? {
            return Ok(Some(LeftOut::OtherRules));
        }
        let wanted = self.wanted_rules(record.rules())?;
        ensure!(
            record.rules() == wanted,
            "it has games of {} after games of {}; --game and --rule choose those to rate",
            record.rules().summary(),
            wanted.summary()
        );
        self.ensure_pooled(None)?;
        // Two bare results may well be alike.
        if !record.main_line().turns.is_empty() && self.has_seen(record.to_string()) {
            return Ok(Some(LeftOut::Doubled));
        }
        self.loose.add(names, winner);
        Ok(None)
    }

    fn has_seen(&mut self, game: impl Hash) -> bool {
        !self.hashes.insert(self.hashes.hasher().hash_one(game))
    }

    /// The rules of the first game, as far as the user has not chosen others.
    fn wanted_rules(&mut self, own: Rules) -> Result<Rules> {
        let first = *self.rules.get_or_insert(own);
        let base = match self.choice.variant {
            Some(variant) if variant != first.variant => Rules::new(variant),
            _ => first,
        };
        Ok(self.choice.house_rules.apply_to(base)?)
    }

    /// Only on request may a match be read with any other games. `newcomer` is the first game of a
    /// match, or `None` for a loose game.
    fn ensure_pooled(&self, newcomer: Option<&MatchTags>) -> Result<()> {
        let what = match (self.matches.first(), newcomer) {
            _ if self.pool => return Ok(()),
            (None, None) => return Ok(()),
            (None, Some(_)) if self.loose.standings.games == 0 => return Ok(()),
            (None, Some(_)) => "games of a match, after games of none".into(),
            (Some(_), None) => "games of no match, after games of one".into(),
            (Some(first), Some(tags)) => {
                let identity = &first.standings.info.identity;
                match first.rebuilt_in(tags) {
                    Some(name) if *identity == tags.info.identity => {
                        format!("games by another build of {name}")
                    }
                    _ => format!(
                        "games of a different match ({}) than the first game ({identity})",
                        tags.info.identity
                    ),
                }
            }
        };
        bail!("it has {what}; --pool makes one rating list of them all")
    }
}

impl LooseGames {
    fn add(&mut self, names: [String; 2], winner: Option<Player>) {
        let seats = names.clone().map(|name| {
            let next = self.seats.len();
            *self.seats.entry(name).or_insert(next)
        });
        self.standings.add(GameSummary {
            number: self.standings.games + 1,
            seats,
            names,
            winner,
            termination: "normal".into(),
        });
    }
}
