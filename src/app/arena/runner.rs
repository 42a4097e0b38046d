//! Runs a match: hands out the games, and saves and counts them as they end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, anyhow};

use super::game_loop::{GameLoop, MatchGame};
use super::openings::Openings;
use super::pgn_file::PgnFile;
use super::running_engine::RunningEngine;
use super::schedule::Pairing;
use super::settings::MatchSettings;
use super::stats::{MatchInfo, Standings};
use crate::study::record::GameResult;

/// News for whoever watches the match.
pub enum Event {
    Warning(String),
    /// Lines of progress.
    Progress(String),
}

type Listener<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

enum Message {
    Started(Pairing),
    Finished(Box<MatchGame>),
}

/// Plays the match until it is over, or until `halt` is set.
pub fn run(settings: &MatchSettings, halt: &AtomicBool, tell: Listener) -> Result<Standings> {
    let mut openings = Openings::load(settings)?;
    let (schedule, limits) = (settings.schedule(), try_engines(settings, halt, tell)?);
    let mut standings = Standings::new(MatchInfo {
        identity: settings.identity(openings.checksum),
        games: schedule.games(),
        conditions: format!("{limits}, {}", openings.name),
        sprt: settings.sprt,
        pentanomial: settings.pentanomial,
    });
    let (mut pgn, done) = PgnFile::open(settings, &mut standings)?;
    tell(Event::Progress(match standings.games {
        0 => format!("Saving games to {}", pgn.path.display()),
        games => format!("Resuming after {games} games in {}", pgn.path.display()),
    }))?;

    let games = schedule.games_of(settings.shard);
    let games = games.filter(|pairing| !done.contains(pairing.number));
    let queue = Mutex::new(games.map(|pairing| (pairing, openings.for_round(pairing.round))));
    let next_game = || queue.lock().ok()?.next();
    if !settings.is_decided(&standings) {
        thread::scope(|scope| {
            let (sender, messages) = mpsc::sync_channel(settings.concurrency);
            for sender in vec![sender; settings.concurrency] {
                scope.spawn(move || {
                    let mut game_loop = GameLoop::new(settings, halt);
                    while let Some((pairing, opening)) = next_game()
                        && sender.send(Message::Started(pairing)).is_ok()
                        && let Some(played) = game_loop.play(pairing, opening)
                        && sender.send(Message::Finished(Box::new(played))).is_ok()
                    {
                    }
                    game_loop.keep_only(&[]);
                });
            }
            let result = collect(settings, messages, &mut pgn, &mut standings, tell);
            halt.store(true, Ordering::Relaxed);
            result
        })?;
    }
    pgn.sync()?;
    if let Some(count) = openings.exhausted_after() {
        let text = format!("there are only {count} openings, so some came more than once");
        tell(Event::Warning(text))?;
    }
    Ok(standings)
}

fn collect(
    settings: &MatchSettings,
    messages: mpsc::Receiver<Message>,
    pgn: &mut PgnFile,
    standings: &mut Standings,
    tell: Listener,
) -> Result<()> {
    let mut progress = |text| tell(Event::Progress(text));
    let total = standings.info.games;
    let describe = |pairing: Pairing| {
        let [white, black] = pairing.seats.map(|seat| &settings.engines[seat].name);
        (pairing.number, format!("({white} vs {black})"))
    };
    for message in messages {
        let played = match message {
            Message::Started(pairing) => {
                let (number, players) = describe(pairing);
                progress(format!("Started game {number} of {total} {players}"))?;
                continue;
            }
            Message::Finished(played) => played,
        };
        let summary = pgn.save(settings, &standings.info, &played)?;
        let (number, players) = describe(played.pairing);
        let (result, reason) = (GameResult::finished(played.winner), played.reason);
        progress(format!(
            "Finished game {number} {players}: {result} {{{reason}}}"
        ))?;
        if standings.add(summary) {
            let pairs = (standings.games - standings.unpaired()) / 2;
            if settings.is_decided(standings) {
                break;
            } else if pairs.is_multiple_of(settings.rating_interval) && standings.games < total {
                progress(standings.to_string().trim_end().into())?;
            }
        }
    }
    Ok(())
}

/// Starts each engine once, so that a wrong command is an error and not a string of forfeits.
/// Returns their limits, threads and hash sizes.
fn try_engines(settings: &MatchSettings, halt: &AtomicBool, tell: Listener) -> Result<String> {
    let [mut limits, mut threads, mut hash] = [const { Vec::new() }; 3];
    for spec in &settings.engines {
        let (name, cmd, proto) = (&spec.name, &spec.cmd, spec.proto.name());
        let engine = RunningEngine::start(spec, settings.variant, halt).map_err(|fault| {
            anyhow!("no handshake with cmd={cmd} proto={proto}: {name} {fault}")
        })?;
        for (option, _) in &spec.options {
            if engine.option(option).is_none() {
                tell(Event::Warning(format!(
                    "{name} does not list the option {option}"
                )))?;
            }
        }
        limits.push(spec.limits());
        threads.extend(engine.option("Threads").map(|count| format!("{count}t")));
        hash.extend(engine.option("Hash").map(|size| format!("{size}MB")));
        engine.quit();
    }
    // A figure that only some engines have could not be told apart from one that all share.
    let figures = [limits, threads, hash].into_iter();
    let known = figures.filter(|values| values.len() == settings.engines.len());
    let shown = known.map(
        |values| match values.iter().all(|value| *value == values[0]) {
            true => values[0].clone(),
            false => values.join(" - "),
        },
    );
    Ok(shown.collect::<Vec<_>>().join(", "))
}
