//! The game as the player sees it.

use crate::rules::{Move, Player, Point, Referee, Rules};
use crate::study::record::move_number;

// Stones bring their own background, so that they show on a light screen and on a dark one.
const STONES: [&str; 2] = ["30;103", "97;44"];
const TO_TAKE: &str = "97;41";
const TRACE: &str = "1;31";
const FAINT: &str = "2";

fn paint(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub fn goal(rules: Rules) -> &'static str {
    match rules.regional() {
        Some(_) => "Three in a row takes a stone; leave two, or no move, to win.",
        None => "Three in a row wins.",
    }
}

/// Whose turn it is, and what kind of move is due.
pub fn prompt(game: &Referee) -> String {
    let (rules, position, moves) = (game.rules(), game.position(), game.legal_moves());
    let slide = moves.iter().find(|mv| mv.from().is_some());
    let flies = rules
        .regional()
        .is_some_and(|game| game.morris.flies(position.plain()));
    let verb = match (position.plain().my_hand(), slide) {
        (_, None) => "place",
        (1.., _) => "place or move",
        _ if flies => "fly",
        _ => "move",
    };
    // Each side is shown how to write a move of this kind until it has made one.
    let mut own = game.moves().iter().rev().skip(1).step_by(2);
    let example = match slide.or(moves.first()) {
        Some(mv) if !own.any(|made| made.from().is_some() == slide.is_some()) => {
            format!(", as in {}", rules.move_text(mv.step()))
        }
        _ => String::new(),
    };
    format!(
        "{} to {verb}{example}> ",
        rules.variant.side_name(position.side_to_move())
    )
}

/// The board with the hands and the last move beside it. If there are `captures`, their step is
/// shown as made and their victims are marked.
pub fn picture(game: &Referee, engine: Option<Player>, captures: &[Move]) -> String {
    let (rules, layout) = (game.rules(), game.rules().layout());
    let step = captures.first().map(|mv| mv.step());
    let position = step.map_or(game.position(), |step| {
        game.position().plain().after(step).into()
    });
    let last = step.or(game.moves().last().copied());
    let stone = |player: Player, [left, right]: [char; 2]| {
        format!("{left}{}{right}", layout.symbols[player as usize])
    };
    let cell = |point: Point| match position.stone_at(point) {
        Some(player) if captures.iter().any(|mv| mv.capture() == Some(point)) => {
            Some(paint(TO_TAKE, &stone(player, ['<', '>'])))
        }
        Some(player) => {
            let moved = last.is_some_and(|mv| mv.to() == point);
            let edges = if moved { ['[', ']'] } else { [' ', ' '] };
            Some(paint(STONES[player as usize], &stone(player, edges)))
        }
        None if last?.capture() == Some(point) => Some(paint(TRACE, "[x]")),
        None if last?.from() == Some(point) => Some(paint(TRACE, "[ ]")),
        None => None,
    };

    let size = layout.size();
    let width = 4 * size + 1;
    let character = |c: char| match c {
        '-' | '|' | '/' | '\\' => paint(FAINT, &c.to_string()),
        _ => c.to_string(),
    };
    let diagram = layout.diagram(|_| "+".into()).into_iter();
    let cells = |row: String| format!("{row:width$}").chars().map(character).collect();
    let mut rows: Vec<Vec<String>> = diagram.map(cells).collect();
    for point in layout.points() {
        let (file, rank) = layout.coordinates(point);
        // A stone is three characters wide, where the diagram leaves it one.
        if let Some(cell) = cell(point) {
            let columns = &mut rows[2 * (size - 1 - rank)][4 * file + 2..][..3];
            columns.clone_from_slice(&[String::new(), cell, String::new()]);
        }
    }

    let mut notes = Vec::from(Player::BOTH.map(|player| {
        let who = engine.map_or("", |engine| {
            if engine == player {
                " (moara)"
            } else {
                " (you)"
            }
        });
        let label = format!("{}{who}", rules.variant.side_name(player));
        let (hand, placed) = (position.hand(player), position.stones(player).len());
        let chip = paint(STONES[player as usize], &stone(player, [' ', ' ']));
        format!("{chip} {label:13} {hand} in hand, {placed} on the board")
    }));
    if let Some(mv) = last {
        let plies = game.moves().len() - usize::from(step.is_none());
        let number = move_number(game.start(), plies);
        notes.extend([
            String::new(),
            format!("Last move: {number} {}", rules.move_text(mv)),
        ]);
    }
    notes.resize(rows.len(), String::new());
    let line = |(row, note): (&Vec<String>, &String)| {
        format!("\n {}   {note}", row.concat())
            .trim_end()
            .to_owned()
    };
    rows.iter().zip(&notes).map(line).collect::<String>() + "\n"
}
