//! A referee. As in python-chess, White is `True`.

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use super::{bad_value, is_keyword_for, spelt};
use crate::rules::{HouseRules, Move, MoveError, Player, Point, RULES, Referee};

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
        let mut house = HouseRules::default();
        for (keyword, value) in &rules {
            let mut names = RULES.iter().map(|rule| rule.name);
            let name = names.find(|name| is_keyword_for(keyword, name));
            house
                .set(name.unwrap_or(keyword), value)
                .map_err(bad_value)?;
        }
        let game = game.parse().map_err(bad_value)?;
        let rules = house.apply(game).map_err(bad_value)?;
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
        let (layout, position) = (self.0.rules().layout(), self.0.position());
        let symbol = |point| match position.stone_at(point) {
            Some(player) => layout.symbols[player as usize],
            None if position.marks().contains(point) => '*',
            None => '.',
        };
        layout.diagram(|point| symbol(point).into()).join("\n")
    }

    fn parse(&self, text: &str) -> PyResult<String> {
        Ok(self.0.rules().move_text(self.legal(text)?))
    }

    fn push(&mut self, text: &str) -> PyResult<String> {
        let mv = self.legal(text)?;
        self.0.play(mv).map_err(illegal)?;
        Ok(self.0.rules().move_text(mv))
    }

    fn pop(&mut self) -> PyResult<String> {
        let text = self.0.undo().map(|mv| self.0.rules().move_text(mv));
        text.ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    fn moves(&self) -> Vec<String> {
        spelt(self.0.rules(), self.0.moves())
    }

    fn legal_moves(&self) -> Vec<String> {
        spelt(self.0.rules(), &self.0.legal_moves())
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
        let rules = self.0.rules();
        let (points, symmetries) = (rules.points(), rules.symmetries().into_iter());
        let images = symmetries.map(|each| self.names(points.iter().map(|&at| each.image(at))));
        images.collect()
    }
}
