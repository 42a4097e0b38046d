//! A match's games as PGN. Each record says all that the report needs, so files merge freely.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::game_loop::Played;
use super::key_values::number;
use super::schedule::{GameSet, MOST_ENGINES, MOST_GAMES, Shard};
use super::settings::MatchSettings;
use super::sprt::Sprt;
use super::standings::{GameSummary, Heading, Standings};
use super::truncated_tail::{EVENT, Tail};
use crate::rules::{Rules, Variant, excerpt};
use crate::study::record::{GameResult, Reader, Record};

/// The version of the tags that start with `Match`.
const FORMAT: &str = "1";

pub fn to_record(settings: &MatchSettings, heading: &Heading, played: &Played) -> Record {
    let Played {
        fixture,
        game,
        comments,
        ending,
    } = played;
    let mut record = Record::new(game);
    record.result = GameResult::finished(ending.winner);
    for (turn, comment) in record.main.turns.iter_mut().zip(comments) {
        turn.comments.push(comment.clone());
    }
    match record.main.turns.last_mut() {
        Some(turn) => turn.comments.push(ending.reason.clone()),
        None => record.main.comments.push(ending.reason.clone()),
    }

    let [white, black] = fixture.seats.map(|seat| &settings.engines[seat]);
    record.set_tag("Event", EVENT);
    record.set_tag("Site", "?");
    record.set_tag("Date", crate::app::today());
    record.set_tag("Round", fixture.round.to_string());
    record.set_tag("White", &white.name);
    record.set_tag("Black", &black.name);
    if white.time == black.time {
        record.set_tag("TimeControl", white.time.to_string());
    } else {
        record.set_tag("WhiteTimeControl", white.time.to_string());
        record.set_tag("BlackTimeControl", black.time.to_string());
    }
    record.set_tag("Termination", ending.termination);
    record.set_tag("MatchId", format!("{FORMAT}:{}", heading.identity));
    record.set_tag("MatchGame", format!("{}/{}", fixture.number, heading.games));
    record.set_tag(
        "MatchSeats",
        format!("{}/{}", fixture.seats[0] + 1, fixture.seats[1] + 1),
    );
    record.set_tag("MatchConditions", &heading.conditions);
    if settings.shard != Shard::WHOLE {
        record.set_tag("MatchShard", settings.shard.to_string());
    }
    if let Some(sprt) = heading.sprt {
        record.set_tag("MatchSprt", sprt.to_string());
    }
    if !heading.pentanomial {
        record.set_tag("MatchPenta", "false");
    }
    record
}

/// What a record says about its game's place in a match.
pub struct Saved {
    pub heading: Heading,
    pub entry: GameSummary,
    pub shard: Shard,
    variant: Variant,
}

pub fn from_record(record: &Record) -> Result<Saved> {
    let tag = |name: &str| {
        record
            .tag(name)
            .with_context(|| format!("it has no {name} tag, so `moara match` did not write it"))
    };
    let two_numbers = |name: &str, most: u64| -> Result<[u64; 2]> {
        let (first, second) = tag(name)?.split_once('/').unwrap_or_default();
        Ok([
            number(name, first, 1..=most)?,
            number(name, second, 1..=most)?,
        ])
    };
    let Some((FORMAT, identity)) = tag("MatchId")?.split_once(':') else {
        bail!("its MatchId tag is not of format {FORMAT}; a newer moara may read it");
    };
    let [number, games] = two_numbers("MatchGame", MOST_GAMES)?;
    let seats = two_numbers("MatchSeats", MOST_ENGINES as u64)?.map(|seat| seat as usize - 1);
    ensure!(
        number <= games && seats[0] != seats[1],
        "its MatchGame or MatchSeats tag is damaged"
    );
    let winner = match record.result {
        GameResult::Win(player) => Some(player),
        GameResult::Draw => None,
        GameResult::Unknown => bail!("it has no result"),
    };
    let sprt = record
        .tag("MatchSprt")
        .map(|text| Sprt::parse(&text.split(' ').collect::<Vec<_>>()));
    Ok(Saved {
        heading: Heading {
            identity: excerpt(identity),
            games,
            conditions: tag("MatchConditions")?.into(),
            sprt: sprt.transpose().context("MatchSprt")?,
            pentanomial: record.tag("MatchPenta") != Some("false"),
        },
        entry: GameSummary {
            number,
            seats,
            names: [tag("White")?.into(), tag("Black")?.into()],
            winner,
            termination: excerpt(tag("Termination")?),
        },
        shard: record
            .tag("MatchShard")
            .map_or(Ok(Shard::WHOLE), Shard::parse)?,
        variant: record.rules.variant,
    })
}

/// Shows `visit` each game of a file, but for a last one that was cut short.
pub fn for_each_saved(mut file: &File, mut visit: impl FnMut(Saved) -> Result<()>) -> Result<Tail> {
    let tail = Tail::of(file)?;
    let length = if let Tail::Torn { whole } = tail {
        whole
    } else {
        u64::MAX
    };
    for (place, record) in (1_u64..).zip(Reader::new((&mut file).take(length), Rules::default())) {
        visit(from_record(&record?).with_context(|| format!("record {place}"))?)?;
    }
    Ok(tail)
}

/// The standings of the match in `paths`, and what was left out of them.
pub fn merge(paths: &[PathBuf], variant: Option<Variant>) -> Result<(Standings, Vec<String>)> {
    let mut merged: Option<(Standings, &Path)> = None;
    let (mut seen, mut warnings) = (GameSet::default(), Vec::new());
    for path in paths {
        let mut doubled = 0;
        let count = |saved: Saved| {
            let expected = variant.unwrap_or(saved.variant);
            ensure!(
                saved.variant == expected,
                "its games are {}, not {expected}",
                saved.variant
            );
            let (standings, first) =
                merged.get_or_insert_with(|| (Standings::new(saved.heading.clone()), path));
            let (ours, theirs) = (&standings.heading.identity, &saved.heading.identity);
            ensure!(
                ours == theirs,
                "it has games of a different match ({theirs}) than the first game of {} ({ours})",
                first.display()
            );
            if seen.insert(saved.entry.number) {
                standings.add(saved.entry);
            } else {
                doubled += 1;
            }
            Ok(())
        };
        let tail = File::open(path)
            .map_err(Into::into)
            .and_then(|file| for_each_saved(&file, count));
        let name = path.display();
        if let Tail::Torn { .. } = tail.with_context(|| name.to_string())? {
            warnings.push(format!("{name}: its last game is cut short, and left out"));
        }
        if doubled > 0 {
            warnings.push(format!(
                "{name}: {doubled} doubled games are counted only once"
            ));
        }
    }
    Ok((merged.context("the files hold no games")?.0, warnings))
}
