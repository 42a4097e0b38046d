//! A referee. As in python-chess, White is `True`.

use std::collections::BTreeSet;

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::convert::{bad_value, move_texts, rule_choice};
use super::encoding::Encoding;
use crate::rules::{Move, MoveError, Player, Point, Referee, SplitGame, State};
use crate::study::diagram::Diagram;

pyo3::create_exception!(
    moara,
    IllegalMoveError,
    PyValueError,
    "A text is no legal move in its position."
);

type Name = &'static str;

#[pyclass(name = "Game", module = "moara._native")]
pub struct NativeGame(pub Referee);

fn player(is_white: bool) -> Player {
    Player::BOTH[usize::from(!is_white)]
}

fn illegal(error: MoveError) -> PyErr {
    IllegalMoveError::new_err(error.to_string())
}

impl NativeGame {
    pub fn legal(&self, text: &str) -> PyResult<Move> {
        self.0.parse_move(text).map_err(illegal)
    }

    fn encoding(&self) -> Encoding {
        Encoding::new(self.0.rules())
    }

    fn name(&self, point: Point) -> Name {
        self.0.rules().point_name(point)
    }

    fn names(&self, points: impl IntoIterator<Item = Point>) -> Vec<Name> {
        points.into_iter().map(|point| self.name(point)).collect()
    }
}

#[pymethods]
impl NativeGame {
    #[new]
    fn new(game: &str, fen: Option<&str>, rules: Vec<(String, String)>) -> PyResult<Self> {
        let rules = rule_choice(game, &rules)?.rules().map_err(bad_value)?;
        Ok(Self(match fen {
            Some(fen) => Referee::from_fen(rules, fen).map_err(bad_value)?,
            None => Referee::new(rules),
        }))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn root(&self) -> Self {
        Self(Referee::from_setup(self.0.rules(), self.0.start()))
    }

    fn game(&self) -> Name {
        self.0.rules().variant.name()
    }

    fn house_rules(&self) -> Vec<(Name, String)> {
        self.0.rules().house_rules()
    }

    fn fen(&self) -> String {
        self.0.fen()
    }

    fn diagram(&self) -> String {
        let layout = self.0.rules().layout();
        let position = self.0.position();
        let symbol = |point| match position.stone_at(point) {
            Some(player) => layout.symbols[player as usize],
            None if position.marks().contains(point) => '*',
            None => '.',
        };
        layout.diagram(|point| symbol(point).into()).join("\n")
    }

    fn svg(&self, size: u32) -> String {
        Diagram::new(&self.0).svg(size)
    }

    fn parse(&self, text: &str) -> PyResult<String> {
        Ok(self.0.rules().move_text(self.legal(text)?))
    }

    fn push(&mut self, text: &str) -> PyResult<String> {
        let mv = self.legal(text)?;
        self.0.play(mv).map_err(illegal)?;
        Ok(self.0.rules().move_text(mv))
    }

    /// Plays `text` if it is a whole turn. If it is the start of one, this game stays as it is, and
    /// the result is the game in the middle of that turn.
    fn push_part(&mut self, text: &str) -> PyResult<Option<Self>> {
        if self.push(text).is_ok() {
            return Ok(None);
        }
        let mut split = SplitGame::new(self.0.clone());
        split.play_text(text).map_err(illegal)?;
        Ok(Some(Self(split.current())))
    }

    fn pop(&mut self) -> PyResult<String> {
        let text = self.0.undo().map(|mv| self.0.rules().move_text(mv));
        text.ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    fn moves(&self) -> Vec<String> {
        move_texts(self.0.rules(), self.0.moves())
    }

    fn legal_moves(&self) -> Vec<String> {
        move_texts(self.0.rules(), &self.0.legal_moves())
    }

    fn outcome(&self) -> Option<(Option<bool>, String)> {
        let outcome = self.0.outcome()?;
        let winner = outcome.winner.map(|winner| winner == Player::White);
        Some((winner, outcome.reason.to_string()))
    }

    fn turn(&self) -> bool {
        self.0.position().side_to_move() == Player::White
    }

    fn stones(&self, is_white: bool) -> Vec<Name> {
        self.names(self.0.position().stones(player(is_white)))
    }

    fn hand(&self, is_white: bool) -> u8 {
        self.0.position().hand(player(is_white))
    }

    fn marks(&self) -> Vec<Name> {
        self.names(self.0.position().marks())
    }

    fn points(&self) -> Vec<Name> {
        self.names(self.0.rules().points())
    }

    fn lines(&self) -> Vec<(Name, Name, Name)> {
        let lines = self.0.rules().lines().into_iter();
        let named = lines.map(|line| line.map(|point| self.name(point)).into());
        named.collect()
    }

    fn neighbours(&self, name: &str) -> PyResult<Vec<Name>> {
        let rules = self.0.rules();
        let unknown = || bad_value(format!("the board has no point {name:?}"));
        Ok(self.names(rules.neighbours(rules.point(name).ok_or_else(unknown)?)))
    }

    /// For each symmetry, the images of the points in their order.
    fn symmetries(&self) -> Vec<Vec<Name>> {
        let points = self.0.rules().points();
        let symmetries = self.0.rules().symmetries().into_iter();
        let images = symmetries.map(|each| self.names(points.iter().map(|&at| each.image(at))));
        images.collect()
    }

    /// A game that starts from an image of the position.
    fn transform(&self, symmetry: isize) -> PyResult<Self> {
        let symmetries = self.0.rules().symmetries();
        let chosen = usize::try_from(symmetry)
            .ok()
            .and_then(|index| symmetries.get(index));
        let last = symmetries.len() - 1;
        let unknown = || PyIndexError::new_err(format!("the symmetries are 0 to {last}"));
        let mut setup = self.0.setup();
        setup.position = chosen.ok_or_else(unknown)?.position(setup.position);
        Ok(Self(Referee::from_setup(self.0.rules(), setup)))
    }

    /// The first symmetry whose image has the least key.
    fn canonical_symmetry(&self) -> usize {
        let symmetries = self.0.rules().symmetries();
        let key = |&index: &usize| State::key(symmetries[index].position(self.0.position()));
        (0..symmetries.len()).min_by_key(key).unwrap_or(0)
    }

    fn key(&self) -> u64 {
        State::key(self.0.position())
    }

    fn reading_order(&self) -> Vec<Name> {
        self.names(self.encoding().points)
    }

    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let encoding = self.encoding();
        PyByteArray::new_with(py, encoding.position_bytes(), |planes| {
            encoding.write_planes(self.0.position(), planes);
            Ok(())
        })
    }

    fn action_count(&self) -> usize {
        self.encoding().action_count()
    }

    /// The actions of a move or of the start of one, which need not be legal.
    fn actions(&self, text: &str) -> PyResult<Vec<usize>> {
        let encoding = self.encoding();
        let tokens = self.0.rules().read_move(text).map_err(illegal)?.tokens();
        Ok(tokens.map(|token| encoding.first_action(token)).collect())
    }

    fn action_text(&self, action: usize) -> PyResult<String> {
        let token = self.encoding().token(self.0.position(), action);
        let token = token.ok_or_else(|| bad_value(format!("there is no action {action}")))?;
        Ok(self.0.rules().move_text(token))
    }

    fn legal_actions(&self) -> Vec<usize> {
        let encoding = self.encoding();
        // The history does not matter, and is not worth copying.
        let game = SplitGame::new(Referee::from_setup(self.0.rules(), self.0.setup()));
        let tokens = game.legal_tokens().into_iter();
        let actions = BTreeSet::from_iter(tokens.map(|token| encoding.first_action(token)));
        actions.into_iter().collect()
    }
}
