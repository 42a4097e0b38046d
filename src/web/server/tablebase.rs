//! `GET /tablebase/GAME`: the exact value of a position and of each move, in the manner of
//! Lichess's tablebase server. `docs/http.md` is its manual.

use serde::Serialize;

use crate::engine::Trap;
use crate::engine::{Engine, Score, Wdl};
use crate::rules::{HouseRules, Move, Reason, Referee, Variant, excerpt};

/// What a request asks about.
pub struct Query {
    game: Referee,
    wants_traps: bool,
}

#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    position: Entry,
    moves: Vec<MoveEntry>,
    warnings: Vec<String>,
}

/// A position and its value.
#[derive(Serialize)]
struct Entry {
    fen: String,
    category: &'static str,
    dtz: Option<i32>,
    dtm: Option<i32>,
    ending: Option<&'static str>,
}

#[derive(Serialize)]
struct MoveEntry {
    #[serde(rename = "move")]
    text: String,
    zeroing: bool,
    /// The value is the opponent's, as on Lichess.
    #[serde(flatten)]
    after: Entry,
    #[serde(skip_serializing_if = "Option::is_none")]
    trap: Option<Trap>,
}

const PARAMETERS: [&str; 4] = ["fen", "moves", "rules", "traps"];

impl Query {
    /// Reads the part of a URL after its `?`.
    pub fn read(variant: Variant, query: &str) -> anyhow::Result<Self> {
        let [fen, moves, rules, traps] = parameters(query)?;
        let mut house_rules = HouseRules::default();
        (items(&rules)).try_for_each(|rule| house_rules.assign(rule))?;
        let rules = house_rules.apply(variant)?;
        let mut game = match fen {
            // Lichess takes underscores for spaces, which a shell or a chat would break at.
            Some(fen) if !fen.contains(' ') => Referee::from_fen(rules, &fen.replace('_', " "))?,
            Some(fen) => Referee::from_fen(rules, &fen)?,
            None => Referee::new(rules),
        };
        for text in items(&moves) {
            game.play(game.parse_move(text)?)?;
        }
        let wants_traps = match traps.as_deref() {
            None | Some("false") => false,
            Some("true") => true,
            Some(other) => anyhow::bail!("traps is true or false, not '{}'", excerpt(other)),
        };
        Ok(Self { game, wants_traps })
    }

    pub fn answer(&self, engine: &mut Engine) -> Answer {
        let game = &self.game;
        let ranking = engine.solved_at(game).rank(game);
        let mut moves = Vec::new();
        // A game that a rule has drawn still has legal moves, but they decide nothing.
        if game.outcome().is_none() {
            let ranked = ranking.moves.iter();
            moves.extend(ranked.filter_map(|it| self.move_entry(engine, it.mv, it.score)));
        }
        Answer {
            position: Entry::new(engine, game, ranking.score),
            moves,
            warnings: engine.take_warnings(),
        }
    }

    /// `score` is the mover's, counted from before the move.
    fn move_entry(&self, engine: &mut Engine, mv: Move, score: Option<Score>) -> Option<MoveEntry> {
        let mut after = self.game.clone();
        after.play(mv).ok()?;
        let has_trap = self.wants_traps && score.and_then(Score::result) == Some(Wdl::Draw);
        Some(MoveEntry {
            text: after.rules().move_text(mv),
            zeroing: mv.is_zeroing(),
            after: Entry::new(engine, &after, score.map(|score| -score.later(-1))),
            trap: has_trap.then(|| engine.trap(&self.game, mv)).flatten(),
        })
    }
}

impl Entry {
    fn new(engine: &mut Engine, game: &Referee, score: Option<Score>) -> Self {
        let result = score.and_then(Score::result);
        let sign = if result == Some(Wdl::Loss) { -1 } else { 1 };
        let dtz = match result {
            Some(Wdl::Draw) => Some(0),
            Some(_) if game.outcome().is_some() => Some(0),
            Some(_) => engine.solved_at(game).dtz(game.position()),
            None => None,
        };
        Self {
            fen: game.fen(),
            category: category(score),
            dtz: dtz.map(|plies| sign * i32::from(plies)),
            dtm: (score.and_then(Score::plies)).map(|plies| sign * plies as i32),
            ending: game.outcome().map(|outcome| ending(outcome.reason)),
        }
    }
}

fn category(score: Option<Score>) -> &'static str {
    match score {
        Some(Score::Win(_) | Score::Won) => "win",
        Some(Score::TableWin(_)) => "maybe-win",
        Some(Score::CursedWin) => "cursed-win",
        Some(Score::Draw) => "draw",
        Some(Score::BlessedLoss) => "blessed-loss",
        Some(Score::TableLoss(_)) => "maybe-loss",
        Some(Score::Loss(_) | Score::Lost) => "loss",
        Some(Score::Estimate(_)) | None => "unknown",
    }
}

fn ending(reason: Reason) -> &'static str {
    match reason {
        Reason::TooFewStones => "too-few-stones",
        Reason::Blocked => "blocked",
        Reason::Line => "line",
        Reason::FullBoard => "full-board",
        Reason::Repetition => "repetition",
        Reason::MoveLimit => "move-limit",
    }
}

/// The value of each of the [`PARAMETERS`]. A mistyped name is refused, since passing over it would
/// answer for another position.
fn parameters(query: &str) -> anyhow::Result<[Option<String>; 4]> {
    let mut values = [const { None }; 4];
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let Some(index) = PARAMETERS.iter().position(|&known| known == name) else {
            let known = PARAMETERS.join(", ");
            anyhow::bail!(
                "unknown parameter '{}': choose from {known}",
                excerpt(&name)
            );
        };
        let earlier = values[index].replace(value.into_owned());
        anyhow::ensure!(earlier.is_none(), "the parameter {name} comes twice");
    }
    Ok(values)
}

/// The items of a list that commas or spaces part.
fn items(list: &Option<String>) -> impl Iterator<Item = &str> {
    let items = list.as_deref().unwrap_or_default().split([',', ' ']);
    items.filter(|item| !item.is_empty())
}
