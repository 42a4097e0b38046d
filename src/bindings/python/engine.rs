//! Searching, reviewing and probing, while other Python threads run and Ctrl-C is heard.

use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;
use rayon::prelude::*;

use super::convert::{bad_value, is_keyword_for, move_texts};
use super::game::NativeGame;
use super::record::NativeRecord;
use super::threads::{in_parallel, interruptible};
use crate::engine::{Chances, Engine, Exact, Limits, OptionError, Score};
use crate::rules::{Player, RULES, Referee, Setup};
use crate::study::review::{GameReview, Reviewer, explain};
use crate::tablebase::{Bundle, Sector};

/// The depth, nodes and seconds.
type NativeLimits = (Option<u32>, Option<u64>, Option<f64>);
/// The text, centipawns, moves to mate, result, and whether that is proven.
type NativeScore = (String, Option<i32>, Option<i32>, Option<String>, bool);
/// The depth, nodes, seconds and lines.
type NativeReport = (
    u32,
    u64,
    f64,
    Vec<(NativeScore, Vec<String>, NativeChances)>,
);
/// The thousandths for a win, a draw and a loss.
type NativeChances = (u16, u16, u16);
/// The losing replies, all the replies, and the difficulty.
type NativeTrap = (usize, usize, u8);
/// The mover, the move played and the best one with their scores, the verdict, and whether it is proven.
type NativeAssessment = (bool, [(String, NativeScore); 2], String, bool);
/// The moves, the index of the losing one, the annotated record, and the table.
type NativeReview = (Vec<NativeAssessment>, Option<usize>, NativeRecord, String);
/// One for a win, zero or minus one, and the plies.
type NativeExact = Option<(i8, Option<u16>)>;

#[pyclass(name = "Engine", module = "moara._native")]
pub struct NativeEngine(Engine);

#[pymethods]
impl NativeEngine {
    #[new]
    fn new() -> Self {
        Self(Engine::new())
    }

    fn configure(&mut self, keyword: &str, value: &str) -> PyResult<()> {
        let mut names = Engine::options().iter().map(|option| option.name);
        let name = names.find(|name| is_keyword_for(keyword, name));
        let name = name.unwrap_or(keyword);
        if name == "Game" || RULES.iter().any(|rule| rule.name == name) {
            return Err(bad_value(format!("{keyword} belongs to the Board")));
        } else if name == "TablePath" {
            // The option would look for tables at once, but only a board tells the game.
            self.0.set_table_path(value);
            return Ok(());
        }
        self.0.set_option(name, value).map_err(|error| match error {
            OptionError::BadFile { .. } => PyOSError::new_err(error.to_string()),
            OptionError::NoMemory(_) => PyMemoryError::new_err(error.to_string()),
            _ => bad_value(error),
        })
    }

    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings()
    }

    /// `fresh_seed` serves if the option `Seed` gives none. The engine's own changes only with
    /// `new_game`, which callers who merely make a new board do not think of.
    fn search(
        &mut self,
        py: Python,
        game: &NativeGame,
        limits: NativeLimits,
        moves: Vec<String>,
        fresh_seed: u64,
    ) -> PyResult<NativeReport> {
        let mut limits = to_limits(limits)?;
        limits.search_moves = moves
            .iter()
            .map(|text| game.legal(text))
            .collect::<PyResult<_>>()?;
        let seed = self.0.settings.seed;
        self.0.settings.seed = if seed == 0 { fresh_seed } else { seed };
        let report = interruptible(py, |control| {
            self.0.search(&game.0, &limits, control, |_| {})
        });
        self.0.settings.seed = seed;
        let report = report?;
        let lines = report.lines.iter();
        let lines = lines.map(|line| {
            let moves = move_texts(game.0.rules(), &line.moves);
            (score(line.score), moves, chances(line.chances))
        });
        let seconds = report.elapsed.as_secs_f64();
        Ok((report.depth, report.nodes, seconds, lines.collect()))
    }

    fn evaluate(&self, game: &NativeGame) -> PyResult<i32> {
        if game.0.outcome().is_some() {
            return Err(bad_value("the game is over"));
        }
        Ok(self.0.explain(&game.0).iter().map(|term| term.value).sum())
    }

    fn chances(&self, game: &NativeGame) -> NativeChances {
        chances(self.0.chances(&game.0))
    }

    fn traps(&mut self, py: Python, game: &NativeGame) -> Vec<(String, NativeTrap)> {
        let traps = py.detach(|| self.0.traps(&game.0)).into_iter();
        let text = |mv| game.0.rules().move_text(mv);
        let traps = traps.map(|(mv, it)| (text(mv), (it.losing, it.replies, it.difficulty)));
        traps.collect()
    }

    fn review(
        &mut self,
        py: Python,
        record: &NativeRecord,
        limits: NativeLimits,
    ) -> PyResult<NativeReview> {
        let record = &record.0;
        let limits = to_limits(limits)?;
        let review = interruptible(py, |control| {
            let moves = Vec::from_iter(Reviewer::new(&mut self.0, limits).moves(record, control));
            let reasons = explain(&mut self.0, record, &moves);
            GameReview::new(record, moves).with_reasons(reasons)
        })?;
        let moves = review.moves().iter().map(|turn| {
            let choices = [&turn.played, &turn.best];
            let choices = choices.map(|it| (record.rules.move_text(it.mv), score(it.value)));
            let verdict = turn.verdict.to_string();
            (turn.mover == Player::White, choices, verdict, turn.proven)
        });
        let losing = review.losing_move().map(|losing| losing.index);
        let annotated = NativeRecord(review.annotated());
        Ok((moves.collect(), losing, annotated, review.table(1)))
    }

    fn probe_moves(&mut self, py: Python, game: &NativeGame) -> Vec<(String, NativeExact)> {
        let values = py.detach(|| self.0.probe(&game.0)).into_iter();
        let values = values.map(|(mv, value)| (game.0.rules().move_text(mv), exact(value)));
        values.collect()
    }

    fn probe(&mut self, py: Python, game: &NativeGame) -> NativeExact {
        exact(py.detach(|| self.0.exact(&game.0)))
    }

    /// The values of positions under the rules of `game`. An error names a position by its entry
    /// in `indices`, or else by its place.
    fn probe_many(
        &mut self,
        py: Python,
        game: &NativeGame,
        fens: Vec<String>,
        indices: Option<Vec<usize>>,
    ) -> PyResult<Vec<NativeExact>> {
        let rules = game.0.rules();
        let name = |index: usize| {
            *indices
                .as_ref()
                .and_then(|all| all.get(index))
                .unwrap_or(&index)
        };
        in_parallel(py, fens.len(), |control| {
            let read = |(index, fen): (usize, &String)| match rules.read_position(fen) {
                Ok(setup) => Ok((setup, index)),
                Err(error) => Err(bad_value(format!("position {}: {error}", name(index)))),
            };
            let positions = fens.par_iter().enumerate().map(read);
            let mut positions: Vec<_> = positions.collect::<PyResult<_>>()?;
            let solved = self.0.solved_at(&Referee::new(rules));
            // The small endgames may have tables of their own.
            let is_endgame = |setup: &Setup| Bundle::is_endgame(Sector::of(setup.position.plain()));
            let endgame = positions.iter().find(|(setup, _)| is_endgame(setup));
            let endgames =
                endgame.map(|&(setup, _)| self.0.solved_at(&Referee::from_setup(rules, setup)));
            let solved_at = |setup| {
                endgames
                    .as_ref()
                    .filter(|_| is_endgame(&setup))
                    .unwrap_or(&solved)
            };
            if let Some(tables) = &solved.tables {
                positions
                    .par_sort_by_cached_key(|(setup, _)| tables.locality(setup.position.plain()));
            }
            let wanted = positions.par_iter().filter(|_| !control.is_stopped());
            let found = wanted.map(|&(setup, index)| (index, exact(solved_at(setup).exact(setup))));
            let mut values = vec![None; fens.len()];
            for (index, value) in found.collect::<Vec<_>>() {
                values[index] = value;
            }
            Ok(values)
        })?
    }
}

fn to_limits((depth, nodes, seconds): NativeLimits) -> PyResult<Limits> {
    let move_time = seconds.map(Duration::try_from_secs_f64).transpose();
    Ok(Limits {
        depth,
        nodes,
        move_time: move_time.map_err(bad_value)?,
        ..Limits::default()
    })
}

fn score(score: Score) -> NativeScore {
    let estimate = match score {
        Score::Estimate(hundredths) => Some(hundredths),
        _ => None,
    };
    let result = score.result().map(|result| result.to_string());
    (
        score.to_string(),
        estimate,
        score.mate_in(),
        result,
        score.is_proven(),
    )
}

fn chances(chances: Chances) -> NativeChances {
    (chances.win, chances.draw, chances.loss)
}

fn exact(value: Option<Exact>) -> NativeExact {
    value.map(|exact| (exact.wdl as i8 - 1, exact.plies))
}
