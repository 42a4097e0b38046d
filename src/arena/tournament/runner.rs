//! Runs a match: hands out the games, and saves and counts them as they end.

use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use anyhow::{Context, Result, ensure};

use crate::arena::config::schedule::Pairing;
use crate::arena::engine::affinity;
use crate::arena::engine::running::Launcher;
use crate::arena::engine::transcript::quoting;
use crate::arena::stats::{MatchInfo, Standings};
use crate::arena::store::match_file::PgnFile;
use crate::arena::tournament::game::{GameLoop, MatchGame};
use crate::arena::tournament::ladder::Ladder;
use crate::arena::tournament::openings::Openings;
use crate::rules::Referee;
use crate::study::record::GameResult;

/// News for whoever watches the match.
pub enum Event {
    Warning(String),
    /// Lines of progress.
    Progress(String),
}

pub type Listener<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

enum Message {
    Started(Pairing),
    Finished(Box<MatchGame>),
    /// The runner or the machine has failed, which is no engine's loss.
    Failed(anyhow::Error),
}

/// Plays the match until it is over, or until it is halted.
pub fn run(launcher: &Launcher, listener: Listener) -> Result<Standings> {
    let settings = launcher.settings;
    let tell = &mut |event| {
        if let (Some(log), Event::Warning(text) | Event::Progress(text)) = (&launcher.log, &event) {
            text.lines().for_each(|line| log.write(line));
            log.check()?;
        }
        listener(event)
    };
    (settings.warnings.iter()).try_for_each(|text| tell(Event::Warning(text.clone())))?;
    let mut openings = Openings::for_match(settings)?;
    let (schedule, limits) = (settings.schedule(), try_engines(launcher, tell)?);
    let mut standings = Standings::new(MatchInfo {
        identity: settings.identity(openings.checksum),
        games: schedule.games(),
        conditions: format!("{limits}, {}", openings.name),
        sprt: settings.sprt,
        pentanomial: settings.pentanomial,
        paired: settings.is_paired(),
    });
    let (mut pgn, done) = PgnFile::open(launcher, &mut standings)?;
    let rules = settings.rules.summary();
    tell(Event::Progress(match standings.games {
        0 => format!("Saving games to {}\nPlaying {rules}", pgn.path.display()),
        games => format!(
            "Resuming after {games} games in {}\nPlaying {rules}",
            pgn.path.display()
        ),
    }))?;

    let is_decided = settings.is_decided(&standings);
    let mut ladder = settings.is_rating.then(|| Ladder::new(&standings));
    let standings = Mutex::new(standings);
    let games = schedule.games_of(settings.shard);
    let games = games.filter(|pairing| !is_decided && !done.contains(pairing.number));
    let queue = Mutex::new(games.map(|mut pairing| {
        if let Some(ladder) = &mut ladder {
            ladder.choose_opponent(&mut pairing, &lock(&standings));
        }
        (pairing, openings.for_round(pairing.round))
    }));
    let next_game = &|| lock(&queue).next();
    let played = thread::scope(|scope| {
        let (sender, messages) = mpsc::sync_channel(settings.concurrency);
        let mut slots = vec![sender; settings.concurrency].into_iter().enumerate();
        let started = slots.try_for_each(|(slot, sender)| {
            let work = move || {
                if let Err(error) = play_games(launcher, slot, next_game, &sender) {
                    let _ = sender.send(Message::Failed(error));
                }
            };
            let thread = thread::Builder::new().spawn_scoped(scope, work);
            thread
                .map(drop)
                .context("cannot start a thread for each game")
        });
        let result = started.and_then(|()| collect(launcher, messages, &mut pgn, &standings, tell));
        launcher.halt.store(true, Ordering::Relaxed);
        result
    });
    drop(queue);
    pgn.sync()?;
    played.context("the match has stopped, and the same command with -resume goes on")?;
    if let Some(count) = openings.exhausted_after() {
        let text = format!("there are only {count} openings, so some came more than once");
        tell(Event::Warning(text))?;
    }
    Ok(standings
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner))
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The work of one of the `-concurrency` slots.
fn play_games(
    launcher: &Launcher,
    slot: usize,
    next_game: impl Fn() -> Option<(Pairing, Referee)>,
    sender: &mpsc::SyncSender<Message>,
) -> Result<()> {
    let settings = launcher.settings;
    affinity::bind(&settings.processors, slot, settings.concurrency).context("-use-affinity")?;
    let mut game_loop = GameLoop::new(launcher);
    while let Some((pairing, opening)) = next_game()
        && sender.send(Message::Started(pairing)).is_ok()
        && let Some(played) = game_loop.play(pairing, opening)?
        && sender.send(Message::Finished(Box::new(played))).is_ok()
    {
        thread::sleep(settings.pause);
    }
    game_loop.keep_only(&[]);
    Ok(())
}

fn collect(
    launcher: &Launcher,
    messages: mpsc::Receiver<Message>,
    pgn: &mut PgnFile,
    standings: &Mutex<Standings>,
    tell: Listener,
) -> Result<()> {
    let (settings, info) = (launcher.settings, lock(standings).info.clone());
    let name = |seat: usize| &settings.engines[seat].name;
    let players = |game: Pairing| format!("({} vs {})", name(game.seats[0]), name(game.seats[1]));
    let mut warned = HashSet::new();
    for message in messages {
        let played = match message {
            Message::Started(game) => {
                let text = format!(
                    "Started game {} of {} {}",
                    game.number,
                    info.games,
                    players(game)
                );
                tell(Event::Progress(text))?;
                continue;
            }
            Message::Finished(played) => played,
            // A signal that stops the match may have ended the engine too.
            Message::Failed(_) if launcher.halt.load(Ordering::Relaxed) => continue,
            Message::Failed(error) => return Err(error),
        };
        let summary = pgn.save(launcher, &info, &played)?;
        let (number, players) = (played.pairing.number, players(played.pairing));
        let (result, reason) = (GameResult::finished(played.winner), &played.reason);
        let text = format!("Finished game {number} {players}: {result} {{{reason}}}");
        tell(Event::Progress(quoting(&text, &played.last_lines)))?;
        for (seat, flaw) in &played.flaws {
            if warned.insert((*seat, std::mem::discriminant(flaw))) {
                tell(Event::Warning(format!(
                    "in game {number}, {} {flaw}",
                    name(*seat)
                )))?;
            }
        }
        let is_clean = played.flaws.is_empty() && played.last_lines.is_empty();
        ensure!(is_clean || !settings.strict, "-strict allows no fault");

        let mut standings = lock(standings);
        if standings.add(summary) {
            let is_decided = settings.is_decided(&standings);
            let report = settings.interim_report(&standings, is_decided);
            drop(standings);
            report.map_or(Ok(()), |text| tell(Event::Progress(text)))?;
            if is_decided {
                break;
            }
        }
    }
    Ok(())
}

/// Starts each engine once, so that a wrong command is found at once. Returns their limits,
/// threads, hash sizes and use of tables.
fn try_engines(launcher: &Launcher, tell: Listener) -> Result<String> {
    let engines = &launcher.settings.engines;
    let engines = if launcher.settings.is_rating {
        &engines[..1]
    } else {
        engines
    };
    let [mut limits, mut threads, mut hash] = [const { Vec::new() }; 3];
    let mut table_files = Vec::new();
    for (seat, spec) in engines.iter().enumerate() {
        let engine = launcher.start(seat)?;
        for (option, _) in &spec.options {
            if engine.option(option).is_none() {
                tell(Event::Warning(format!(
                    "{} does not list the option {option}",
                    spec.name
                )))?;
            }
        }
        limits.push(spec.limits.to_string());
        threads.extend(engine.option("Threads").map(|count| format!("{count}t")));
        hash.extend(engine.option("Hash").map(|size| format!("{size}MB")));
        table_files.extend(engine.uses_table_files().map(|uses| (uses, &spec.name)));
        engine.quit();
    }
    // A figure that only some engines have could not be told apart from one that all share.
    let figures = [limits, threads, hash].into_iter();
    let known = figures.filter(|values| values.len() == engines.len());
    let shown = known.map(
        |values| match values.iter().all(|value| *value == values[0]) {
            true => values[0].clone(),
            false => values.join(" - "),
        },
    );
    let users = Vec::from_iter(table_files.iter().filter(|it| it.0).map(|it| it.1.as_str()));
    let tables = (!table_files.is_empty()).then(|| match users[..] {
        [] => "no table files".into(),
        _ => format!("table files for {}", users.join(" and ")),
    });
    Ok(shown.chain(tables).collect::<Vec<_>>().join(", "))
}
