//! A match's games as PGN. Each record says all that the report needs, so files merge freely.

use anyhow::{Context, Result, bail, ensure};

use crate::arena::config::games::MatchSettings;
use crate::arena::config::schedule::{MOST_ENGINES, MOST_GAMES, Shard};
use crate::arena::engine::clock::Clock;
use crate::arena::engine::running::{Launcher, Turn};
use crate::arena::key_values::number;
use crate::arena::stats::{GameSummary, MatchInfo, Sprt};
use crate::arena::tournament::game::MatchGame;
use crate::rules::{Rules, excerpt};
use crate::study::record::{GameResult, Record};

/// The version of the tags that start with `Match`.
const FORMAT: &str = "1";

/// What `-pgnout` can add to a move's comment: its key there, and its label in the comment.
pub const COMMENT_FIELDS: [(&str, &str); 8] = [
    ("timeleft", "tl"),
    ("latency", "latency"),
    ("nodes", "n"),
    ("seldepth", "sd"),
    ("nps", "nps"),
    ("hashfull", "hashfull"),
    ("tbhits", "tbhits"),
    ("pv", "pv"),
];

/// `+0.25/12 0.103s`, and what else was asked for and is known.
pub fn move_comment(settings: &MatchSettings, turn: &Turn, clock: &Clock) -> String {
    let (info, time) = (&turn.info, turn.time.as_secs_f64());
    let mut comment = format!("{info} {time:.3}s");
    for (key, label) in COMMENT_FIELDS {
        let value = match key {
            _ if !settings.comment_fields.contains(&key) => None,
            "timeleft" => clock
                .allowance()
                .map(|left| format!("{:.3}s", left.as_secs_f64())),
            "latency" => info
                .number("time")
                .map(|ms| format!("{:.3}s", time - ms as f64 / 1000.0)),
            "pv" => (!info.pv.is_empty()).then(|| format!("\"{}\"", excerpt(&info.pv))),
            _ => info.number(key).map(|number| number.to_string()),
        };
        comment.extend(value.map(|value| format!(", {label}={value}")));
    }
    comment.trim_start().replace('}', ")")
}

pub fn to_record(launcher: &Launcher, info: &MatchInfo, played: &MatchGame) -> Record {
    let settings = launcher.settings;
    let mut record = Record::new(&played.game);
    record.result = GameResult::finished(played.winner);
    let comments = played.comments.iter().filter(|_| !settings.bare_moves);
    for (turn, comment) in record.main.turns.iter_mut().zip(comments) {
        turn.comments.push(comment.clone());
    }
    // The moves already say what the engine was told. A brace would end the comment.
    let said = played
        .last_lines
        .iter()
        .filter(|line| !line.starts_with('>'));
    let ending = said
        .map(|line| line.replace('}', ")"))
        .chain([played.reason.clone()]);
    match record.main.turns.last_mut() {
        Some(turn) => turn.comments.extend(ending),
        None => record.main.comments.extend(ending),
    }

    let (pairing, seats) = (played.pairing, played.pairing.seats);
    let [white, black] = seats.map(|seat| &settings.engines[seat]);
    record.set_tag("Event", &settings.event);
    record.set_tag("Site", &settings.site);
    record.set_tag("Date", crate::os::today());
    record.set_tag("Round", pairing.round.to_string());
    record.set_tag("White", &white.name);
    record.set_tag("Black", &black.name);
    if white.limits.time == black.limits.time {
        record.set_tag("TimeControl", white.limits.time.to_string());
    } else {
        record.set_tag("WhiteTimeControl", white.limits.time.to_string());
        record.set_tag("BlackTimeControl", black.limits.time.to_string());
    }
    record.set_tag("Termination", played.termination);
    record.set_tag("MatchId", format!("{FORMAT}:{}", info.identity));
    record.set_tag("MatchGame", format!("{}/{}", pairing.number, info.games));
    record.set_tag("MatchSeats", format!("{}/{}", seats[0] + 1, seats[1] + 1));
    let builds = seats.map(|seat| launcher.build(seat).id.as_str());
    record.set_tag("MatchBuilds", builds.join("/"));
    record.set_tag("MatchConditions", &info.conditions);
    if settings.shard != Shard::WHOLE {
        record.set_tag("MatchShard", settings.shard.to_string());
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
    record
}

/// What a record says about its game's place in a match.
pub struct SavedGame {
    pub info: MatchInfo,
    pub summary: GameSummary,
    /// White's and Black's. The first releases did not record them.
    pub builds: Option<[String; 2]>,
    pub shard: Shard,
    pub rules: Rules,
}

pub fn from_record(record: &Record) -> Result<SavedGame> {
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
    let winner = match record.result {
        GameResult::Win(player) => Some(player),
        GameResult::Draw => None,
        GameResult::Unknown => bail!("it has no result"),
    };
    let sprt = record.tag("MatchSprt").map(Sprt::parse);
    Ok(SavedGame {
        info: MatchInfo {
            identity: excerpt(identity),
            games,
            conditions: tag("MatchConditions")?.into(),
            sprt: sprt.transpose().context("MatchSprt")?,
            pentanomial: record.tag("MatchPenta") != Some("false"),
            paired: record.tag("MatchPaired") != Some("false"),
        },
        summary: GameSummary {
            number,
            seats,
            names: [tag("White")?.into(), tag("Black")?.into()],
            winner,
            termination: excerpt(tag("Termination")?),
        },
        builds: (record
            .tag("MatchBuilds")
            .and_then(|text| text.split_once('/')))
        .map(|(white, black)| [white, black].map(excerpt)),
        shard: Shard::parse(record.tag("MatchShard").unwrap_or("1/1"))?,
        rules: record.rules,
    })
}
