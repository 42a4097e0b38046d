//! Commands to lines: the inverse of `parse`, for the commands that programs send.

use std::fmt::Write;
use std::time::Duration;

use crate::engine::Limits;
use crate::protocol::{Command, Dialect, GameText, Go, Query};

impl Command {
    pub fn go(limits: Limits) -> Self {
        Self::Go(Box::new(Go {
            limits,
            ..Go::default()
        }))
    }

    /// The line, without its end. What only people type has none, and comes out blank.
    pub fn spell(&self, dialect: Dialect) -> String {
        match self {
            Self::Handshake(dialect) => dialect.spelling().hello.into(),
            Self::IsReady => "isready".into(),
            Self::SetOption { name, value } if value.is_empty() => format!("setoption name {name}"),
            Self::SetOption { name, value } => format!("setoption name {name} value {value}"),
            Self::NewGame => dialect.spelling().new_game.into(),
            Self::Position(Ok(GameText { start, moves })) => {
                let start = match start {
                    None => "startpos".into(),
                    Some(start) if dialect == Dialect::Gbgp => format!("pos {start}"),
                    Some(start) => format!("fen {start}"),
                };
                let keyword = if moves.is_empty() { "" } else { " moves " };
                format!("position {start}{keyword}{moves}")
            }
            Self::Go(go) => go_line(&go.limits, dialect),
            Self::Query(Ok(Query::FirstPlayersTurn)) => "query p1turn".into(),
            Self::Query(Ok(Query::GameOver)) => "query gameover".into(),
            Self::Query(Ok(Query::Result)) => "query result".into(),
            Self::Query(Ok(Query::Reason)) => "query reason".into(),
            Self::Stop => "stop".into(),
            Self::Quit => "quit".into(),
            _ => String::new(),
        }
    }
}

fn go_line(limits: &Limits, dialect: Dialect) -> String {
    let millis = |time: Duration| time.as_millis() as u64;
    let spelling = dialect.spelling();
    let clocks = limits.clocks;
    let mut times = clocks.map(|clock| clock.remaining.map(millis));
    let mut increments = clocks.map(|clock| Some(millis(clock.increment)).filter(|&ms| ms > 0));
    // UGI asks for all four numbers, so a side with no clock is given the other's time.
    if dialect == Dialect::Ugi
        && let Some(time) = times[0].or(times[1])
    {
        times = times.map(|own| own.or(Some(time)));
        increments = increments.map(|own| own.or(Some(0)));
    }
    let parameters = (spelling.clocks.into_iter().zip(times))
        .chain(spelling.increments.into_iter().zip(increments))
        .chain([
            ("movestogo", limits.moves_to_go.map(u64::from)),
            ("movetime", limits.move_time.map(millis)),
            ("nodes", limits.nodes),
            ("depth", limits.depth.map(u64::from)),
        ]);
    let mut line = String::from(if limits.infinite { "go infinite" } else { "go" });
    for (name, value) in parameters {
        value.map(|value| write!(line, " {name} {value}"));
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::parse;

    #[test]
    fn a_command_is_spelled_as_it_is_read() {
        let lines = "ugi|isready|uginewgame|stop|quit|setoption name A B value c d|setoption name A|\
            position startpos|position fen X../.../... o moves b2 a1|go infinite|go movetime 5|\
            query p1turn|query gameover|query result|\
            go p1time 2500 p2time 1000 p1inc 500 p2inc 0 movestogo 40 nodes 7 depth 3";
        for line in lines.split('|') {
            assert_eq!(parse(line).unwrap().spell(Dialect::Ugi), line);
        }
    }
}
