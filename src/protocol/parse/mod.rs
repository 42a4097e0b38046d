//! Lines to commands. Every dialect's spellings are read at all times, in either case.

mod go;
mod words;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest, value, verify};
use nom::sequence::preceded;

use super::command::{Command, GameText, Go, LONGEST_LINE, Query, SyntaxError};
use super::dialect::Dialect;
use crate::engine::Method;
use crate::engine::search::MAX_DEPTH;
use crate::rules::{Spelling, excerpt};
use go::go;
use words::{count, expected, keyword, move_like, until, word};

const DEEPEST_PERFT: u64 = 32;

/// Reads one line. Blank lines and `#` comments give `None`.
pub fn parse(line: &str) -> Option<Command> {
    let too_long = (line.len() > LONGEST_LINE).then(|| SyntaxError::TooLong(excerpt(line)));
    let Ok((arguments, name)) = word(line.trim_start_matches('\u{feff}')) else {
        return too_long.map(Command::Invalid);
    };
    Some(match (name.to_ascii_lowercase().as_str(), too_long) {
        ("position", Some(error)) => Command::Position(Err(error)),
        ("query", Some(error)) => Command::Query(Err(error)),
        ("go", fault @ Some(_)) => Command::Go(Box::new(Go {
            fault,
            ..Go::default()
        })),
        (_, Some(error)) => Command::Invalid(error),
        // There is nothing to register.
        ("register", _) => return None,
        _ if name.starts_with('#') => return None,
        _ if move_like(name).is_ok() => Command::Play(format!("{name}{arguments}")),
        (lower, None) => command(lower, arguments)
            .transpose()
            .or_else(|| later_command(arguments).map(Ok))
            .unwrap_or_else(|| Err(SyntaxError::UnknownCommand(excerpt(name))))
            .unwrap_or_else(Command::Invalid),
    })
}

/// UCI skips unknown words before one of its commands. The commands for people are not looked
/// for, so that a misspelt `position` does not turn into `fen` or `moves`.
fn later_command(mut text: &str) -> Option<Command> {
    const NAMES: &str = "uci debug isready setoption ucinewgame position go stop ponderhit quit";
    loop {
        let (arguments, name) = word(text).ok()?;
        if NAMES.split(' ').any(|uci| uci.eq_ignore_ascii_case(name)) {
            return command(&name.to_ascii_lowercase(), arguments).ok()?;
        }
        text = arguments;
    }
}

fn command(name: &str, arguments: &str) -> Result<Option<Command>, SyntaxError> {
    let alone = |command| match word(arguments) {
        Ok(_) => Err(expected(name, "no argument", arguments)),
        Err(_) => Ok(command),
    };
    Ok(Some(match name {
        "debug" => Command::Debug(debug(arguments)?),
        "isready" => Command::IsReady,
        "echo" => Command::Echo(arguments.trim().into()),
        "setoption" => set_option(arguments)?,
        "position" => Command::Position(position(arguments)),
        "go" => match keyword("perft").parse(arguments) {
            Ok((depth, _)) => perft(depth)?,
            Err(_) => Command::Go(Box::new(go(arguments))),
        },
        "stop" => Command::Stop,
        "ponderhit" => Command::PonderHit,
        "quit" => Command::Quit,
        "query" => Command::Query(query(arguments)),
        "help" => Command::Help,
        "d" => alone(Command::Board)?,
        "moves" => alone(Command::Moves)?,
        "undo" => alone(Command::Undo)?,
        "fen" => Command::Fen(spelling(arguments)?),
        "rules" => alone(Command::Rules)?,
        "eval" => alone(Command::Eval)?,
        "probe" => alone(Command::Probe)?,
        "traps" => alone(Command::Traps)?,
        "perft" => perft(arguments)?,
        "tree" => tree(arguments)?,
        _ if Dialect::find(|spelling| spelling.new_game == name).is_some() => Command::NewGame,
        _ => return Ok(Dialect::find(|spelling| spelling.hello == name).map(Command::Handshake)),
    }))
}

fn spelling(text: &str) -> Result<Spelling, SyntaxError> {
    match text.trim().to_ascii_lowercase().as_str() {
        "" => Ok(Spelling::Ours),
        "mfen" => Ok(Spelling::Mfen),
        "sanmill" => Ok(Spelling::Sanmill),
        "gbgp" => Ok(Spelling::Gbgp),
        _ => Err(expected("fen", "no argument, mfen, sanmill or gbgp", text)),
    }
}

fn debug(text: &str) -> Result<bool, SyntaxError> {
    alt((value(true, keyword("on")), value(false, keyword("off"))))
        .parse(text)
        .map(|(_, on)| on)
        .map_err(|_| expected("debug", "on or off", text))
}

fn query(text: &str) -> Result<Query, SyntaxError> {
    alt((
        value(Query::FirstPlayersTurn, keyword("p1turn")),
        value(Query::GameOver, keyword("gameover")),
        value(Query::Result, keyword("result")),
        value(Query::Reason, keyword("reason")),
    ))
    .parse(text)
    .map(|(_, query)| query)
    .map_err(|_| expected("query", "p1turn, gameover, result or reason", text))
}

fn perft(text: &str) -> Result<Command, SyntaxError> {
    let (extra, depth) = verify(count, |&depth| depth <= DEEPEST_PERFT)
        .parse(text)
        .map_err(|_| expected("perft", "a number of plies from 0 to 32", text))?;
    match word(extra) {
        Ok(_) => Err(expected("perft", "nothing after the number", extra)),
        Err(_) => Ok(Command::Perft(depth as u32)),
    }
}

fn tree(text: &str) -> Result<Command, SyntaxError> {
    let (name, depth) = verify(count, |depth| (1..=MAX_DEPTH.into()).contains(depth))
        .parse(text)
        .map_err(|_| expected("tree", "a number of plies from 1 to 100", text))?;
    let is_named = |method: &Method| method.name().eq_ignore_ascii_case(name.trim());
    match Method::ALL.into_iter().find(is_named) {
        None if word(name).is_ok() => Err(expected("tree", "minimax, alphabeta or ordered", name)),
        method => Ok(Command::Tree(depth as u32, method)),
    }
}

fn set_option(text: &str) -> Result<Command, SyntaxError> {
    let name = verify(until("value"), |name: &str| !name.is_empty());
    let (_, (name, value)) = (
        preceded(keyword("name"), name),
        opt(preceded(keyword("value"), rest)),
    )
        .parse(text)
        .map_err(|_| expected("setoption", "name NAME [value VALUE]", text))?;
    Ok(Command::SetOption {
        name: name.split_whitespace().collect::<Vec<_>>().join(" "),
        // A path may hold any spaces, so the value stays as it was typed.
        value: value.unwrap_or_default().trim().to_owned(),
    })
}

/// As the arguments of `position`, but the words `position` and `fen` may each be there or not.
pub fn game_text(text: &str) -> Result<GameText, SyntaxError> {
    let words = (opt(keyword("position")), opt(keyword("fen"))).parse(text);
    position(&format!("fen {}", words.map_or(text, |(rest, _)| rest)))
}

fn position(text: &str) -> Result<GameText, SyntaxError> {
    let marker = || alt((keyword("fen"), keyword("pos")));
    // Cute Games pastes an opening after `fen`, even one that reads `startpos moves ...`.
    let (moves, start) = alt((
        value(None, (opt(marker()), keyword("startpos"))),
        preceded(marker(), until("moves")).map(|start| Some(start.to_owned())),
    ))
    .parse(text)
    .map_err(|_| expected("position", "startpos or fen", text))?;
    if word(moves).is_ok() && keyword("moves").parse(moves).is_err() {
        return Err(expected("startpos", "the word moves", moves));
    }
    // It then adds a `moves` of its own.
    let moves: Vec<&str> = moves
        .split_whitespace()
        .filter(|word| !word.eq_ignore_ascii_case("moves"))
        .collect();
    Ok(GameText {
        start,
        moves: moves.join(" "),
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engine::search::{Clock, Limits};

    fn go_of(line: &str) -> Go {
        match parse(line) {
            Some(Command::Go(go)) => *go,
            other => panic!("{line} gave {other:?}"),
        }
    }

    fn fault_of(line: &str) -> Option<SyntaxError> {
        match parse(line)? {
            Command::Invalid(error)
            | Command::Position(Err(error))
            | Command::Query(Err(error)) => Some(error),
            Command::Go(go) => go.fault,
            _ => None,
        }
    }

    #[test]
    fn go_reads_every_parameter_in_any_order_and_spelling() {
        let ms = Duration::from_millis;
        let clock = |remaining, increment| Clock {
            remaining: Some(ms(remaining)),
            increment: ms(increment),
        };
        let limits = Limits {
            depth: Some(1),
            nodes: Some(u64::MAX),
            mate: Some(3),
            move_time: Some(ms(0)),
            clocks: [clock(5, 7), clock(0, 8)],
            moves_to_go: Some(9),
            infinite: true,
            ponder: true,
            ..Limits::default()
        };
        for clocks in [
            "wtime 5 btime -6 winc 7 binc 8",
            "p2inc 8 P1INC 7 p2time -6 p1time +5",
        ] {
            let go = go_of(&format!(
                "go depth 1 searchmoves d6 a1-a4xb2 {clocks} nodes 99999999999999999999999 \
             mate 3 movetime 0 movestogo 9 infinite ponder"
            ));
            assert_eq!(go.limits, limits);
            assert_eq!((go.search_moves.trim(), go.fault), ("d6 a1-a4xb2", None));
        }
        let fraction = Limits::move_time(Duration::from_micros(2500));
        assert_eq!(go_of("go movetime 2.5").limits, fraction);
        assert_eq!(go_of("go depth 0 nodes 0 mate 0"), Go::default());
        assert_eq!(go_of("go depth nodes 5 turbo").limits, Limits::nodes(5));
    }

    #[test]
    fn other_spellings_mean_the_same() {
        for (plain, other) in [
            ("uci", "\u{feff} UCI\r"),
            ("ucinewgame", "uginewgame"),
            ("ucinewgame", "newgame"),
            ("isready", "joho isready"),
            ("go depth 2", "joho moves go depth 2"),
            ("perft 3", "go perft 3"),
            ("go wtime 300 btime 300", "go wtime 300.0 btime 300.0"),
            ("go movetime 0 winc 1500", "go movetime -0.25 winc 1.5e3"),
            ("go nodes 1000000 depth 5", "go nodes 1e+06 depth 5.0"),
            ("position startpos", "\tposition  startpos\tmoves "),
            (
                "position startpos moves a1 b2",
                "position fen startpos moves a1 moves b2",
            ),
            ("position fen w:w:b:1", "position pos w:w:b:1 moves"),
            (
                "setoption name Clear Hash",
                "setoption NAME Clear \t Hash value",
            ),
        ] {
            assert_eq!(fault_of(plain), None);
            assert_eq!(parse(plain), parse(other), "{other}");
        }
        assert_eq!(
            [" \t", "# go", "register later"].map(parse),
            [None, None, None]
        );
    }

    #[test]
    fn an_options_value_is_kept_as_typed() {
        let (name, value) = ("My Path".into(), "/A  b/value c".into());
        let command = parse("setoption name My Path value /A  b/value c ");
        assert_eq!(command, Some(Command::SetOption { name, value }));
    }

    #[test]
    fn errors_name_the_token_and_the_reason() {
        for (line, message) in [
            ("debug", "'debug' needs on or off"),
            ("position", "'position' needs startpos or fen"),
            ("position home", "startpos or fen, not 'home'"),
            ("position startpos d6", "the word moves, not 'd6'"),
            ("setoption Hash 1", "name NAME [value VALUE], not 'Hash'"),
            ("go depth -1", "0 or more, not '-1'"),
            (
                "go wtime 1.5s",
                "'wtime' needs a number of milliseconds, not '1.5s'",
            ),
            ("go movetime NaN", "milliseconds, not 'NaN'"),
            ("go depth 1.5", "0 or more, not '1.5'"),
            ("go searchmoves", "'searchmoves' needs a move"),
            ("go fast", "go has no parameter 'fast'"),
            ("perft 33", "from 0 to 32, not '33'"),
            ("perft 3 4", "nothing after the number, not '4'"),
            ("tree 0", "from 1 to 100, not '0'"),
            ("tree 2 full", "alphabeta or ordered, not 'full'"),
            ("undo 2", "'undo' needs no argument, not '2'"),
            (
                "query time",
                "p1turn, gameover, result or reason, not 'time'",
            ),
        ] {
            let error = fault_of(line).unwrap().to_string();
            assert!(error.ends_with(message), "{line}: {error}");
        }
    }

    #[test]
    fn any_line_is_parsed_and_keeps_the_kind_that_is_owed_an_answer() {
        const PIECES: &str = "go position setoption query perft debug name value fen pos startpos \
        moves depth nodes wtime p2inc searchmoves ponder d6 xb4 a1-a4 x - + 0 7 \
        18446744073709551616 é İ 😀 \0 \u{feff} #";
        let pieces: Vec<&str> = PIECES.split(' ').collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let mut line = String::new();
            for _ in 0..random.usize(..9) {
                line += random.choice(&pieces).unwrap();
                line += random.choice([" ", " ", " ", "\t", "\u{a0}", ""]).unwrap();
                line.extend((random.u8(..30) == 0).then(|| random.char(..)));
            }
            let command = parse(&line);
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["go", "perft", ..] => {}
                ["go", ..] => assert!(matches!(command, Some(Command::Go(_))), "{line:?}"),
                ["position", ..] => {
                    assert!(matches!(command, Some(Command::Position(_))), "{line:?}")
                }
                ["query", ..] => assert!(matches!(command, Some(Command::Query(_))), "{line:?}"),
                _ => {}
            }
            let message = fault_of(&line).map(|fault| fault.to_string());
            assert!(!message.unwrap_or_default().contains(char::is_control));
        }
    }
}
