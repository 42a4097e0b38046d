//! Diagrams and worksheets, as files to save and print.

use serde::{Deserialize, Serialize};

use super::place::read_place;
use super::refusal::Refusal;
use crate::study::diagram::{Diagram, Exercise, worksheet};
use crate::study::puzzles;

const DIAGRAM_PIXELS: u32 = 480;
/// Two pages.
const WORKSHEET_PUZZLES: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Document {
    text: String,
}

/// Draws a position as SVG.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Draw {
    record: String,
    path: String,
    caption: String,
}

impl Draw {
    pub fn answer(self) -> Result<Document, Refusal> {
        let game = read_place(&self.record, &self.path)?;
        let diagram = Diagram::new(&game).with_caption(&self.caption);
        let text = diagram.svg(DIAGRAM_PIXELS);
        Ok(Document { text })
    }
}

/// Sets out different puzzles near a difficulty, as HTML.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Worksheet {
    game: String,
    difficulty: u8,
    seed: u64,
    title: String,
}

impl Worksheet {
    pub fn answer(self) -> Result<Document, Refusal> {
        let variant = self.game.parse()?;
        let mut chosen = Vec::new();
        while chosen.len() < WORKSHEET_PUZZLES {
            let is_taken = |index| chosen.contains(&index);
            let next = puzzles::choose(variant, self.difficulty, self.seed, is_taken);
            chosen.push(next.ok_or("this game has too few puzzles")?);
        }
        let all = puzzles::embedded(variant);
        let chosen = Vec::from_iter(chosen.into_iter().map(|index| Exercise::from(&all[index])));
        let text = worksheet(&self.title, &chosen);
        Ok(Document { text })
    }
}
