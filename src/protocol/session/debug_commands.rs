//! The text that commands for people print.

use super::client_game::ClientGame;
use crate::engine::{Chances, Exact, Term, Trap};
use crate::protocol::Dialect;
use crate::rules::{Move, Player, Referee, Variant};

pub const HELP: &str = "\
Set up a game
  position startpos [moves MOVE...]     the usual start, then any moves
  position fen FEN [moves MOVE...]      a position, then any moves
  MOVE...                               play: d6, d6xb4, d6-d5 or d6-d5xc3
  undo                                  take back a move
  ucinewgame                            start again and forget earlier searches
  setoption name NAME [value VALUE]     for example: setoption name Game value twelve
Look at it
  d                                     the board, hands, side to move and result
  moves                                 the legal moves
  fen [mfen|sanmill|gbgp]               the position as text
  rules                                 the rules in force, in plain words
  eval                                  the evaluation, term by term
  probe                                 each legal move's exact value, from tables
  traps                                 how hard each drawing move is to meet
  perft N                               count the ways to play N plies
Search it
  go [LIMIT...]                         find the best move; the limits are
    depth N, nodes N, mate N, movetime MS, wtime MS, btime MS, winc MS, binc MS,
    movestogo N, infinite, ponder, searchmoves MOVE...
  tree N [minimax|alphabeta|ordered]    the tree that a textbook search walks
  stop                                  end the search or perft now
  ponderhit                             the move pondered on was played
Other
  uci, ugi, gbgp                        choose a dialect and list the options
  query p1turn|gameover|result|reason   ask about the game
  echo TEXT                             mark the end of the answers so far
  isready, debug on|off, help, quit";

pub fn board(game: &ClientGame, dialect: Dialect) -> Vec<String> {
    let referee = game.referee();
    let rules = referee.rules();
    let position = referee.position();
    let layout = rules.layout();
    let symbol = |player: Player| layout.symbols[player as usize];
    let vacant = |point| {
        if position.marks().contains(point) {
            '#'
        } else {
            '.'
        }
    };
    let mut lines = layout.diagram(|point| {
        position
            .stone_at(point)
            .map_or(vacant(point), symbol)
            .into()
    });
    lines.push(format!("Game: {}", rules.summary()));
    lines.push(format!("Fen: {}", referee.fen()));
    if rules.variant != Variant::TicTacToe {
        let [white, black] = Player::BOTH.map(|player| position.hand(player));
        lines.push(format!("In hand: White {white}, Black {black}"));
    }
    let mover = position.side_to_move();
    lines.push(format!("To move: {mover} ({})", symbol(mover)));
    if let Some(step) = game.pending() {
        let step = rules.move_text(step);
        lines.push(format!("Pending: {step}, which must take a stone"));
    }
    let outcome = game.outcome(dialect);
    let result = outcome.map_or("none yet".into(), |outcome| outcome.to_string());
    lines.push(format!("Result: {result}"));
    lines
}

/// The tokens that may come next, sorted, on one line.
pub fn moves(game: &ClientGame) -> String {
    let mut tokens = game.legal_tokens();
    tokens.sort();
    if tokens.is_empty() {
        return "none".into();
    }
    tokens.join(" ")
}

/// A line for each move: `d6 win 25`, `d6 draw -` or `d6 unknown -`.
pub fn values(game: &Referee, values: &[(Move, Option<Exact>)]) -> Vec<String> {
    let line = |&(mv, exact): &(Move, Option<Exact>)| {
        let value = exact.map_or("unknown -".into(), |exact| exact.to_string());
        format!("{} {value}", game.rules().move_text(mv))
    };
    if values.is_empty() {
        vec!["none".into()]
    } else {
        values.iter().map(line).collect()
    }
}

/// A line for each drawing move: `d6 13 17 40` for 13 of 17 replies that lose, and a difficulty of 40.
pub fn traps(game: &Referee, traps: &[(Move, Trap)]) -> Vec<String> {
    let line = |&(mv, trap): &(Move, Trap)| {
        let text = game.rules().move_text(mv);
        format!(
            "{text} {} {} {}",
            trap.losing, trap.replies, trap.difficulty
        )
    };
    if traps.is_empty() {
        vec!["none".into()]
    } else {
        traps.iter().map(line).collect()
    }
}

pub fn evaluation(game: &Referee, terms: &[Term], chances: Chances) -> Vec<String> {
    let mover = game.position().side_to_move();
    let width = terms.iter().map(|term| term.name.len()).fold(5, usize::max);
    let other = mover.opponent();
    let mut lines = vec![format!("{:width$} {mover:>6} {other:>6}  value", "term")];
    for term in terms {
        let Term { name, value, .. } = term;
        let [mine, theirs] = term.counts;
        lines.push(format!("{name:width$} {mine:6} {theirs:6} {value:+6}"));
    }
    let [win, draw, loss] =
        [chances.win, chances.draw, chances.loss].map(|it| f32::from(it) / 10.0);
    lines.push(format!(
        "chances for {mover}: win {win:.1}%, draw {draw:.1}%, loss {loss:.1}%"
    ));
    let total: i32 = terms.iter().map(|term| term.value).sum();
    lines.push(format!("{:width$} {total:+20} cp for {mover}", "total"));
    lines
}
