//! The games of one match that have been read back.

use std::collections::{BTreeMap, HashMap};
use std::iter::zip;

use super::game_set::GameSet;
use super::tags::MatchTags;
use crate::arena::stats::{MatchInfo, Standings};
use crate::rules::Referee;

pub struct SavedMatch {
    pub standings: Standings,
    pub numbers: GameSet,
    /// By seat.
    pub builds: BTreeMap<usize, String>,
    /// For resuming: the games whose return game is still to come, by the number of the pair.
    pub first_games: HashMap<u64, Referee>,
}

impl SavedMatch {
    pub fn new(info: MatchInfo) -> Self {
        Self {
            standings: Standings::new(info),
            numbers: GameSet::default(),
            builds: BTreeMap::new(),
            first_games: HashMap::new(),
        }
    }

    /// The name of an engine whose build in this game is not the one of the earlier games.
    pub fn rebuilt_in<'a>(&self, tags: &'a MatchTags) -> Option<&'a str> {
        let builds = tags.builds.as_ref()?;
        let differs = |&side: &usize| {
            let earlier = self.builds.get(&tags.game.seats[side]);
            earlier.is_some_and(|earlier| *earlier != builds[side])
        };
        (0..2).find(differs).map(|side| &*tags.game.names[side])
    }

    /// Counts a game, unless it has been counted. Tells whether it is new.
    pub fn add(&mut self, tags: MatchTags) -> bool {
        let is_new = !self.numbers.contains(tags.game.number);
        if is_new {
            self.numbers.insert(tags.game.number);
            let builds = tags.builds.into_iter().flatten();
            self.builds.extend(zip(tags.game.seats, builds));
            self.standings.add(tags.game);
        }
        is_new
    }
}
