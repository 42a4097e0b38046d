//! The file that a match saves its games in, and resumes from.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::saved_match::SavedMatch;
use super::tags::MatchTags;
use super::tail::Tail;
use crate::arena::config::{MatchConfig, Shard, open_output};
use crate::arena::stats::MatchInfo;
use crate::study::pgn::Reader;
use crate::study::record::Record;

/// A written game survives a kill at once. This bounds what a power cut can take.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct MatchFile {
    pub path: PathBuf,
    file: File,
    synced: Instant,
    /// For the last position of each game.
    epd: Option<File>,
}

impl MatchFile {
    /// Opens the file for the next game, and gives the games that are resumed. They must have been
    /// played by the builds that `build_of` gives for each seat.
    pub fn open(
        config: &MatchConfig,
        info: &MatchInfo,
        build_of: impl Fn(usize) -> String,
    ) -> Result<(Self, SavedMatch)> {
        let path = path_of(config, &info.identity);
        let name = || path.display().to_string();
        let file = open_alone(&path).with_context(name)?;
        let saved = prepare(&file, config, info, build_of).with_context(name)?;
        let epd = config.pgn.epd.as_ref().map(|epd| {
            let path = epd.path.clone().unwrap_or(path.with_extension("epd"));
            open_output(&path, epd.overwrite && !config.pgn.resume)
        });
        let opened = Self {
            epd: epd.transpose()?,
            synced: Instant::now(),
            path,
            file,
        };
        Ok((opened, saved))
    }

    /// Whether the match of this identity has saved a game where the config would have it.
    pub fn has_begun(config: &MatchConfig, identity: &str) -> bool {
        let path = Some(path_of(config, identity)).filter(|path| path.is_file());
        let file = path.and_then(|path| File::open(path).ok());
        let first = file.and_then(|file| saved_games(&file, Tail::Foreign).next()?.ok());
        first.is_some_and(|(tags, _)| tags.info.identity == identity)
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        let written = self.file.write_all(record.to_string().as_bytes());
        written.with_context(|| self.cannot_save())?;
        if let Some(epd) = &mut self.epd {
            let written = epd.write_all((record.game().fen() + "\n").as_bytes());
            written.context("cannot write to -epdout")?;
        }
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        if is_ordinary(&self.file) {
            self.file.sync_data().with_context(|| self.cannot_save())?;
        }
        Ok(())
    }

    fn cannot_save(&self) -> String {
        format!("cannot save the games in {}", self.path.display())
    }
}

/// Each run of a match has a default file of its own, and `-resume` goes on with the latest.
fn path_of(config: &MatchConfig, identity: &str) -> PathBuf {
    if let Some(path) = &config.pgn.file.path {
        return path.clone();
    }
    let stem = match config.shard {
        Shard::WHOLE => format!("match-{identity}"),
        Shard { part, count } => format!("match-{identity}-{part}of{count}"),
    };
    let path = |run: usize| match run {
        0 | 1 => PathBuf::from(format!("{stem}.pgn")),
        _ => PathBuf::from(format!("{stem}-{run}.pgn")),
    };
    let has_games = |&run: &usize| path(run).metadata().is_ok_and(|file| file.len() > 0);
    let runs = (1..).take_while(has_games).count();
    let is_new_run = !config.pgn.resume && !config.pgn.file.overwrite;
    path(runs + usize::from(is_new_run))
}

/// Opens a file that no other match can then write to, but that anyone can read. Windows cannot
/// shorten a file that is open for appending, so this is not.
fn open_alone(path: &Path) -> Result<File> {
    const BUSY: &str = "another match is writing to it";
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(windows)]
    {
        // A lock would keep readers out too.
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        match options.share_mode(FILE_SHARE_READ).open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => bail!(BUSY),
            file => Ok(file?),
        }
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        // Some network file systems have no locks, which is no reason to stop.
        let is_busy = || matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        ensure!(!is_ordinary(&file) || !is_busy(), BUSY);
        Ok(file)
    }
}

/// Whether it is no pipe or device. Windows has no metadata for `NUL`.
fn is_ordinary(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Leaves the file ready for the next game.
fn prepare(
    mut file: &File,
    config: &MatchConfig,
    info: &MatchInfo,
    build_of: impl Fn(usize) -> String,
) -> Result<SavedMatch> {
    // A device such as /dev/null keeps nothing.
    if !is_ordinary(file) {
        return Ok(SavedMatch::new(info.clone()));
    }
    if !config.pgn.resume {
        ensure!(
            file.metadata()?.len() == 0 || config.pgn.file.overwrite,
            "it is not empty: go on with -resume, or start again with -pgnout file=FILE append=false"
        );
        file.set_len(0)?;
        return Ok(SavedMatch::new(info.clone()));
    }
    let tail = Tail::of(file, Some(&config.pgn.event))?;
    let saved = read_back(file, tail, config, info)?;
    let (Tail::Clean(whole) | Tail::Truncated(whole)) = tail else {
        bail!("it ends in text that `moara match` did not write");
    };
    for (&seat, build) in &saved.builds {
        ensure!(
            build_of(seat) == *build,
            "{} has been rebuilt since it played these games. Start a new match; or, if it plays \
             the same, give it build={build}",
            config.engines[seat].name
        );
    }
    file.set_len(whole)?;
    file.seek(SeekFrom::Start(whole))?;
    if whole > 0 {
        file.write_all(b"\n\n")?;
    }
    Ok(saved)
}

fn read_back(
    file: &File,
    tail: Tail,
    config: &MatchConfig,
    info: &MatchInfo,
) -> Result<SavedMatch> {
    let mut saved = None;
    for game in saved_games(file, tail) {
        let (tags, record) = game?;
        ensure!(
            tags.info.identity == info.identity,
            "it holds a different match ({}); -resume needs the same engines, limits, rounds, \
             openings and rules",
            tags.info.conditions
        );
        ensure!(
            tags.shard == config.shard,
            "it holds shard {}, not {}",
            tags.shard,
            config.shard
        );
        let are_seated = (tags.game.seats.iter()).all(|&seat| seat < config.engines.len());
        ensure!(are_seated, "a MatchSeats tag is damaged");
        // The report keeps the conditions of the first game, as that of `moara stats` does.
        let saved = saved.get_or_insert_with(|| SavedMatch::new(tags.info.clone()));
        if let Some(name) = saved.rebuilt_in(&tags) {
            bail!("it holds games by two builds of {name}");
        }
        let pair = tags.game.number.div_ceil(2);
        saved.add(tags);
        if saved.standings.waiting.contains_key(&pair) {
            saved.first_games.insert(pair, record.game());
        } else {
            saved.first_games.remove(&pair);
        }
    }
    Ok(saved.unwrap_or_else(|| SavedMatch::new(info.clone())))
}

fn saved_games(file: &File, tail: Tail) -> impl Iterator<Item = Result<(MatchTags, Record)>> {
    let records = (1_u64..).zip(Reader::new(tail.whole_games(file)));
    records.map(|(place, record)| {
        let record = record?;
        let tags = MatchTags::read(&record).context(format!("record {place}"))?;
        Ok((tags, record))
    })
}
