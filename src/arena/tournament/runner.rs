//! Runs a match. A thread for each slot plays games, and the caller's saves and counts them.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::conditions::try_engines;
use super::game::GameSlot;
use super::ladder::Ladder;
use super::openings::Openings;
use super::record::PlayedGame;
use super::reporter::{Listener, Reporter};
use crate::arena::config::{MatchConfig, Pairing, Shard, TournamentKind};
use crate::arena::engine::{Launcher, affinity};
use crate::arena::stats::{MatchInfo, Standings};
use crate::arena::store::{MatchFile, MatchTags, identity};
use crate::rules::Referee;

pub struct MatchOutcome {
    pub report: String,
    /// Nothing is left to play.
    pub is_complete: bool,
}

/// Plays the match until it is over, or until `halt` is set.
pub fn run_match(
    config: &MatchConfig,
    halt: &AtomicBool,
    listener: Listener,
) -> Result<MatchOutcome> {
    let launcher = Launcher::new(&config.engines, config.rules, &config.log, halt)?;
    let mut reporter = Reporter::new(config, launcher.log.as_deref(), listener);
    let mut openings = openings_of(config)?;
    let conditions = try_engines(config, &launcher, &mut reporter)?;
    let schedule = config.schedule();
    let info = MatchInfo {
        identity: identity(config, openings.checksum),
        games: schedule.games(),
        conditions: format!("{conditions}, {}", openings.name),
        sprt: config.sprt,
        pentanomial: config.report.pentanomial,
        paired: config.is_paired(),
    };
    let (mut file, saved) = MatchFile::open(config, &info, |seat| launcher.build(seat).id.clone())?;
    reporter.match_started(&file.path, &saved)?;

    let is_ladder = config.format.kind == TournamentKind::Ladder;
    let mut ladder = is_ladder.then(|| Ladder::new(&saved.standings));
    let runner = Runner {
        config,
        launcher: &launcher,
        info,
        standings: Mutex::new(saved.standings),
    };
    if !runner.is_decided() {
        let games = schedule.games_of(config.shard);
        let games = games.filter(|pairing| !saved.numbers.contains(pairing.number));
        let games = games.map(|mut pairing| {
            if let Some(ladder) = &mut ladder {
                ladder.choose_opponent(&mut pairing, &lock(&runner.standings));
            }
            let mut opening = openings.for_round(pairing.round);
            // Newer tables may have changed which openings are balanced, but a pair shares one.
            if let Some(first_game) = saved.first_games.get(&pairing.number.div_ceil(2)) {
                opening = cut_to(first_game.clone(), opening.moves().len());
            }
            (pairing, opening)
        });
        let played = runner.play(games, &mut file, &mut reporter);
        file.sync()?;
        played.context("the match has stopped, and the same command with -resume goes on")?;
    }
    if let Some(count) = openings.exhausted_after() {
        reporter.warn(format!(
            "there are only {count} openings, so some came more than once"
        ))?;
    }
    let is_decided = runner.is_decided();
    let standings = lock(&runner.standings);
    let all_games = || schedule.games_of(config.shard).count() as u64;
    Ok(MatchOutcome {
        report: reporter.final_report(&standings),
        is_complete: is_decided || standings.games >= all_games(),
    })
}

/// A match that began with random openings keeps them, even where balanced ones are known by now.
fn openings_of(config: &MatchConfig) -> Result<Openings> {
    if config.pgn.resume && config.openings.book.is_none() {
        let random = Openings::new(config, false)?;
        if MatchFile::has_begun(config, &identity(config, random.checksum)) {
            return Ok(random);
        }
    }
    Openings::new(config, !config.openings.unbalanced)
}

fn cut_to(mut game: Referee, plies: usize) -> Referee {
    while game.moves().len() > plies {
        game.undo();
    }
    game
}

/// From a slot to the thread that saves the games.
enum Message {
    Started(Pairing),
    Finished(Box<PlayedGame>),
    /// The runner or the machine has failed, which is no engine's loss.
    Failed(anyhow::Error),
}

/// What the threads share.
struct Runner<'a> {
    config: &'a MatchConfig,
    launcher: &'a Launcher<'a>,
    info: MatchInfo,
    standings: Mutex<Standings>,
}

impl Runner<'_> {
    /// A shard plays on whatever its own games say: stopping there would bias the merged test.
    fn is_decided(&self) -> bool {
        self.config.shard == Shard::WHOLE && lock(&self.standings).verdict().is_some()
    }

    fn play(
        &self,
        games: impl Iterator<Item = (Pairing, Referee)> + Send,
        file: &mut MatchFile,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let queue = Mutex::new(games);
        let next_game = &|| lock(&queue).next();
        let slots = self.config.concurrency.games;
        thread::scope(|scope| {
            let (sender, messages) = mpsc::sync_channel(slots);
            let start = |(slot, sender): (usize, SyncSender<Message>)| {
                let work = move || {
                    if let Err(error) = self.play_in_slot(slot, next_game, &sender) {
                        let _ = sender.send(Message::Failed(error));
                    }
                };
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            };
            let started = (0..).zip(vec![sender; slots]).try_for_each(start);
            let result = started
                .context("cannot start a thread for each game")
                .and_then(|()| self.collect(messages, file, reporter));
            self.launcher.halt();
            result
        })
    }

    fn play_in_slot(
        &self,
        number: usize,
        next_game: impl Fn() -> Option<(Pairing, Referee)>,
        sender: &SyncSender<Message>,
    ) -> Result<()> {
        let concurrency = &self.config.concurrency;
        if let Some(processors) = &concurrency.affinity {
            affinity::bind(processors, number, concurrency.games).context("-use-affinity")?;
        }
        let mut slot = GameSlot::new(self.config, self.launcher);
        while let Some((pairing, opening)) = next_game()
            && sender.send(Message::Started(pairing)).is_ok()
            && let Some(played) = slot.play(pairing, opening)?
            && sender.send(Message::Finished(Box::new(played))).is_ok()
        {
            thread::sleep(concurrency.pause);
        }
        slot.keep_only(&[]);
        Ok(())
    }

    fn collect(
        &self,
        messages: Receiver<Message>,
        file: &mut MatchFile,
        reporter: &mut Reporter,
    ) -> Result<()> {
        for message in messages {
            match message {
                Message::Started(pairing) => reporter.game_started(pairing, self.info.games)?,
                Message::Finished(played) => {
                    self.save(&played, file)?;
                    reporter.game_finished(&played)?;
                    let is_clean = played.flaws.is_empty() && played.last_lines.is_empty();
                    ensure!(is_clean || !self.config.strict, "-strict allows no fault");
                    if !lock(&self.standings).add(played.summary(self.config)) {
                        continue;
                    }
                    if self.is_decided() {
                        break;
                    }
                    let report = reporter.interim_report(&lock(&self.standings));
                    report.map_or(Ok(()), |text| reporter.show(text))?;
                }
                // A signal that stops the match may have ended the engine too.
                Message::Failed(_) if self.launcher.is_halted() => {}
                Message::Failed(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn save(&self, played: &PlayedGame, file: &mut MatchFile) -> Result<()> {
        let seats = played.pairing.seats;
        let tags = MatchTags {
            info: self.info.clone(),
            game: played.summary(self.config),
            builds: Some(seats.map(|seat| self.launcher.build(seat).id.clone())),
            shard: self.config.shard,
        };
        let mut record = played.record(self.config);
        tags.write(&mut record);
        file.append(&record)
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
