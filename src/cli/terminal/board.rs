//! The game as the player sees it.

use crate::rules::{Player, Point, Rules, SplitGame};
use crate::study::record::{Line, Record};

// Stones bring their own background, so that they show on a light screen and on a dark one.
const STONES: [&str; 2] = ["30;103", "97;44"];
const TO_TAKE: &str = "97;41";
const TRACE: &str = "1;31";
const FAINT: &str = "2";

fn paint(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub fn goal(rules: Rules) -> &'static str {
    if rules.variant.has_rings() {
        "Three in a row takes a stone; leave two, or no move, to win."
    } else {
        "Three in a row wins."
    }
}

/// Whose turn it is, and what kind of move is due.
pub fn prompt(turn: &SplitGame) -> String {
    let rules = turn.rules();
    let position = turn.position();
    let tokens = turn.legal_tokens();
    let mover = position.side_to_move();
    if position.owed(mover) > 0 {
        return removal_prompt(turn);
    }
    let slide = tokens.iter().find(|mv| mv.from().is_some());
    let flies = tokens.iter().any(|mv| {
        mv.from()
            .is_some_and(|from| !rules.neighbours(from).contains(mv.to()))
    });
    let verb = match (position.hand(mover), slide) {
        (_, None) => "place",
        (1.., _) => "place or move",
        _ if flies => "fly",
        _ => "move",
    };
    // How to write a move of this kind is shown until two have been made.
    let made = turn.referee().moves().iter();
    let knows = made
        .filter(|mv| mv.from().is_some() == slide.is_some())
        .count()
        >= 2;
    let example = slide.or(tokens.first()).filter(|_| !knows);
    let example = example.map(|&mv| format!(", as in {}", rules.move_text(mv)));
    let side = rules.variant.side_name(mover);
    let example = example.unwrap_or_default();
    format!("{side} to {verb}{example}> ")
}

fn removal_prompt(turn: &SplitGame) -> String {
    let rules = turn.rules();
    let position = turn.position();
    let mover = position.side_to_move();
    let mut names = Vec::from_iter(
        turn.legal_tokens()
            .iter()
            .map(|token| rules.point_name(token.to())),
    );
    names.sort_unstable();
    let is_mill = |line: &[Point; 3]| {
        turn.pending()
            .is_some_and(|mv| mv.capture().is_none() && line.contains(&mv.to()))
            && line
                .iter()
                .all(|&point| position.stone_at(point) == Some(mover))
    };
    let reason = match (position.owed(mover), rules.lines().iter().any(is_mill)) {
        (1, true) => "A mill!".into(),
        (1, false) => format!("{mover} has a stone to take."),
        (owed, _) => format!("{mover} has {owed} stones to take."),
    };
    let whose = if position.removes_own_stones() {
        " of your own"
    } else {
        ""
    };
    format!("{reason} Take which stone{whose} ({})? ", names.join(" "))
}

/// The board under the name of its rules, with the hands and the last move beside it. The stones
/// that may be taken now are marked.
pub fn picture(turn: &SplitGame, engine: Option<Player>) -> String {
    let rules = turn.rules();
    let layout = turn.rules().layout();
    let position = turn.position();
    let mut record = Record::new(turn.referee());
    record
        .main
        .turns
        .extend(Line::of(turn.pending().as_slice()).turns);
    let last = record.main.turns.last().map(|turn| turn.mv);
    let tokens = turn.legal_tokens();
    let stone = |player: Player, [left, right]: [char; 2]| {
        format!("{left}{}{right}", layout.symbols[player as usize])
    };
    let cell = |point: Point| match position.stone_at(point) {
        Some(player) if tokens.iter().any(|mv| mv.is_removal() && mv.to() == point) => {
            Some(paint(TO_TAKE, &stone(player, ['<', '>'])))
        }
        Some(player) => {
            let moved = last.is_some_and(|mv| mv.to() == point);
            let edges = if moved { ['[', ']'] } else { [' ', ' '] };
            Some(paint(STONES[player as usize], &stone(player, edges)))
        }
        None if position.marks().contains(point) => {
            let is_new = last.is_some_and(|mv| mv.captures().any(|taken| taken == point));
            Some(paint(TRACE, if is_new { "[#]" } else { " # " }))
        }
        None if last?.captures().any(|taken| taken == point) => Some(paint(TRACE, "[x]")),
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
        let hand = position.hand(player);
        let placed = position.stones(player).len();
        let chip = paint(STONES[player as usize], &stone(player, [' ', ' ']));
        format!("{chip} {label:13} {hand} in hand, {placed} on the board")
    }));
    if let Some((number, mv)) = record.numbers().pop().zip(last) {
        notes.extend([
            String::new(),
            format!("Last move: {number} {}", rules.move_text(mv)),
        ]);
    }
    if !position.marks().is_empty() {
        notes.push("# is closed until the placing ends.".into());
    }
    notes.resize(rows.len(), String::new());
    let line = |(row, note): (&Vec<String>, &String)| {
        format!("\n {}   {note}", row.concat())
            .trim_end()
            .to_owned()
    };
    let board: String = rows.iter().zip(&notes).map(line).collect();
    format!("\n{}{board}\n", paint(FAINT, &rules.summary()))
}
