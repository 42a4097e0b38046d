//! Runs a match: hands games to the tables, and saves and counts them as they end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, anyhow};

use super::engine_client::EngineClient;
use super::game_loop::{GameLoop, Played};
use super::openings::Openings;
use super::pgn_file::PgnFile;
use super::schedule::Fixture;
use super::settings::MatchSettings;
use super::standings::{Heading, Standings};
use crate::study::record::GameResult;

/// News for whoever watches the match.
pub enum Event<'a> {
    Warning(String),
    /// A line of progress.
    Progress(String),
    Interim(&'a Standings),
}

enum Message {
    Started(Fixture),
    Finished(Box<Played>),
}

/// Plays the match until it is over, or until `halt` is set.
pub fn run(
    settings: &MatchSettings,
    halt: &AtomicBool,
    mut tell: impl FnMut(Event<'_>) -> Result<()>,
) -> Result<Standings> {
    let mut openings = Openings::load(settings)?;
    let schedule = settings.schedule();
    let mut standings = Standings::new(Heading {
        identity: settings.identity(openings.checksum()),
        games: schedule.games(),
        conditions: format!(
            "{}, {}",
            inspect_engines(settings, halt, &mut tell)?,
            openings.name()
        ),
        sprt: settings.sprt,
        pentanomial: settings.pentanomial,
    });
    let (mut pgn_file, done) = PgnFile::open(settings, &mut standings)?;
    tell(Event::Progress(match standings.games {
        0 => format!("Saving games to {}", pgn_file.path().display()),
        games => format!(
            "Resuming after {games} games in {}",
            pgn_file.path().display()
        ),
    }))?;

    let queue = schedule
        .fixtures(settings.shard)
        .filter(|fixture| !done.contains(fixture.number));
    let queue = Mutex::new(queue.map(|fixture| (fixture, openings.for_round(fixture.round))));
    let next_game = || queue.lock().ok()?.next();
    if !standings.is_decided(settings.shard) {
        thread::scope(|scope| {
            let (sender, messages) = mpsc::sync_channel(settings.concurrency);
            for sender in vec![sender; settings.concurrency] {
                scope.spawn(move || {
                    let mut table = GameLoop::new(settings, halt);
                    while let Some((fixture, opening)) = next_game()
                        && sender.send(Message::Started(fixture)).is_ok()
                        && let Some(played) = table.play(fixture, opening)
                        && sender.send(Message::Finished(Box::new(played))).is_ok()
                    {
                    }
                    table.close();
                });
            }
            let result = collect(settings, messages, &mut pgn_file, &mut standings, &mut tell);
            halt.store(true, Ordering::Relaxed);
            result
        })?;
    }
    pgn_file.sync()?;
    if let Some(count) = openings.exhausted_after() {
        tell(Event::Warning(format!(
            "there are only {count} openings, so some came more than once"
        )))?;
    }
    Ok(standings)
}

fn collect(
    settings: &MatchSettings,
    messages: mpsc::Receiver<Message>,
    pgn_file: &mut PgnFile,
    standings: &mut Standings,
    tell: &mut impl FnMut(Event<'_>) -> Result<()>,
) -> Result<()> {
    let players = |fixture: Fixture| {
        let [white, black] = fixture.seats.map(|seat| &settings.engines[seat].name);
        format!("({white} vs {black})")
    };
    let total = standings.heading.games;
    for message in messages {
        match message {
            Message::Started(fixture) => {
                let line = format!(
                    "Started game {} of {total} {}",
                    fixture.number,
                    players(fixture)
                );
                tell(Event::Progress(line))?;
            }
            Message::Finished(played) => {
                let entry = pgn_file.save(settings, &standings.heading, &played)?;
                let Played {
                    fixture, ending, ..
                } = *played;
                let result = GameResult::finished(ending.winner);
                let (number, reason) = (fixture.number, ending.reason);
                tell(Event::Progress(format!(
                    "Finished game {number} {}: {result} {{{reason}}}",
                    players(fixture)
                )))?;
                if standings.add(entry) {
                    if standings.is_decided(settings.shard) {
                        break;
                    }
                    let pairs = (standings.games - standings.unpaired() as u64) / 2;
                    if pairs.is_multiple_of(settings.rating_interval) && standings.games < total {
                        tell(Event::Interim(standings))?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Tries each engine once, so that a wrong command is an error and not a string of forfeits.
/// Returns their limits, threads and hash sizes.
fn inspect_engines(
    settings: &MatchSettings,
    halt: &AtomicBool,
    tell: &mut impl FnMut(Event<'_>) -> Result<()>,
) -> Result<String> {
    let mut conditions: [Vec<String>; 3] = Default::default();
    for engine_spec in &settings.engines {
        let name = &engine_spec.name;
        let engine = EngineClient::start(engine_spec, settings.variant, halt)
            .map_err(|failure| anyhow!("{name} {failure}"))
            .with_context(|| {
                format!(
                    "no handshake with cmd={} proto={}",
                    engine_spec.cmd,
                    engine_spec.proto.name()
                )
            })?;
        for (option, _) in &engine_spec.options {
            if engine.option(option).is_none() {
                tell(Event::Warning(format!(
                    "{name} does not list the option {option}"
                )))?;
            }
        }
        let [limits, threads, hash] = &mut conditions;
        limits.push(engine_spec.limits());
        threads.extend(engine.option("Threads").map(|count| format!("{count}t")));
        hash.extend(engine.option("Hash").map(|size| format!("{size}MB")));
        engine.quit();
    }
    // A figure that only some engines have could not be told apart from one that all share.
    let known = conditions
        .into_iter()
        .filter(|values| values.len() == settings.engines.len());
    let shown = known.map(|mut values| {
        if values.iter().all(|value| *value == values[0]) {
            values.truncate(1);
        }
        values.join(" - ")
    });
    Ok(shown.collect::<Vec<_>>().join(", "))
}
