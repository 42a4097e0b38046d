//! The tags of a match's game. Each record says all that the report needs, so files merge freely.

use anyhow::{Context, Result, bail, ensure};

use crate::arena::config::{MOST_ENGINES, MOST_GAMES, Shard};
use crate::arena::key_values::number;
use crate::arena::stats::{GameSummary, MatchInfo, Sprt};
use crate::rules::excerpt;
use crate::study::record::{GameResult, Record};

/// The version of the tags that start with `Match`.
const FORMAT: &str = "1";

/// What a record says about its game's place in a match.
pub struct MatchTags {
    pub info: MatchInfo,
    pub game: GameSummary,
    /// White's and Black's. Older files have none.
    pub builds: Option<[String; 2]>,
    pub shard: Shard,
}

impl MatchTags {
    pub fn are_in(record: &Record) -> bool {
        record.tag("MatchId").is_some()
    }

    /// Adds the tags that start with `Match`. The names, the result and `Termination` are there.
    pub fn write(&self, record: &mut Record) {
        let Self { info, game, .. } = self;
        record.set_tag("MatchId", format!("{FORMAT}:{}", info.identity));
        record.set_tag("MatchGame", format!("{}/{}", game.number, info.games));
        let [white, black] = game.seats.map(|seat| seat + 1);
        record.set_tag("MatchSeats", format!("{white}/{black}"));
        if let Some(builds) = &self.builds {
            record.set_tag("MatchBuilds", builds.join("/"));
        }
        record.set_tag("MatchConditions", &info.conditions);
        if self.shard != Shard::WHOLE {
            record.set_tag("MatchShard", self.shard.to_string());
        }
        if let Some(sprt) = info.sprt {
            record.set_tag("MatchSprt", sprt.to_string());
        }
        if !info.pentanomial {
            record.set_tag("MatchPenta", "false");
        }
        if !info.paired {
            record.set_tag("MatchPaired", "false");
        }
    }

    pub fn read(record: &Record) -> Result<Self> {
        let tag = |name: &str| {
            let missing = || format!("it has no {name} tag, so `moara match` did not write it");
            record.tag(name).with_context(missing)
        };
        let two_numbers = |name: &str, most: u64| -> Result<[u64; 2]> {
            let (first, second) = tag(name)?.split_once('/').unwrap_or_default();
            let read = |text| number(name, text, 1..=most);
            Ok([read(first)?, read(second)?])
        };
        let Some((FORMAT, identity)) = tag("MatchId")?.split_once(':') else {
            bail!("its MatchId tag is not of format {FORMAT}; a newer moara may read it");
        };
        let [number, games] = two_numbers("MatchGame", MOST_GAMES)?;
        let seats = two_numbers("MatchSeats", MOST_ENGINES as u64)?.map(|seat| seat as usize - 1);
        ensure!(number <= games, "its MatchGame tag is damaged");
        ensure!(seats[0] != seats[1], "its MatchSeats tag is damaged");
        let builds = record.tag("MatchBuilds").map(|text| {
            let builds = text.split_once('/');
            let (white, black) = builds.context("its MatchBuilds tag is damaged")?;
            anyhow::Ok([white, black].map(excerpt))
        });
        let winner = match record.result() {
            GameResult::Win(player) => Some(player),
            GameResult::Draw => None,
            GameResult::Unknown => bail!("it has no result"),
        };
        let sprt = record.tag("MatchSprt").map(Sprt::parse);
        Ok(Self {
            info: MatchInfo {
                identity: excerpt(identity),
                games,
                conditions: tag("MatchConditions")?.into(),
                sprt: sprt.transpose().context("MatchSprt")?,
                pentanomial: record.tag("MatchPenta") != Some("false"),
                paired: record.tag("MatchPaired") != Some("false"),
            },
            game: GameSummary {
                number,
                seats,
                names: [tag("White")?.into(), tag("Black")?.into()],
                winner,
                termination: excerpt(tag("Termination")?),
            },
            builds: builds.transpose()?,
            shard: Shard::parse(record.tag("MatchShard").unwrap_or("1/1"))?,
        })
    }
}
