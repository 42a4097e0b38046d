//! The dialogues that the checks hold with an engine.

use std::time::Duration;

use super::samples::Kind;
use super::subject::{Problem, Subject};
use crate::arena::config::{SearchLimits, TimeControl};
use crate::arena::engine::Clock;
use crate::engine::Limits;
use crate::protocol::client::{Proto, Search, SearchInfo, Transport};
use crate::protocol::{Command, Query, Reply, Response};
use crate::rules::{Player, Referee, excerpt};

pub type Outcome = Result<(), Problem>;

/// The time after which a search is told to stop, and the `movetime` that is tried.
const A_MOMENT: Duration = Duration::from_millis(200);

fn require(holds: bool, problem: impl Into<String>) -> Outcome {
    holds
        .then_some(())
        .ok_or_else(|| Problem::Found(problem.into()))
}

pub fn take_options(it: &mut Subject) -> Outcome {
    let options = it
        .engine
        .options()
        .map_err(|error| Problem::Found(error.to_string()))?;
    Ok(it.engine.client.synchronize(options)?)
}

pub fn give_name(it: &mut Subject) -> Outcome {
    require(it.engine.handshake.name.is_some(), "it gives no name")
}

pub fn play_each(it: &mut Subject, kind: Kind) -> Outcome {
    match it.samples.of(kind) {
        [] => Err(Problem::DoesNotApply),
        games => games
            .iter()
            .try_for_each(|game| Ok(it.play(game).map(drop)?)),
    }
}

pub fn read_set_ups(it: &mut Subject) -> Outcome {
    let rules = it.rules;
    let proto = it.engine.config.proto;
    let games = (it.samples.mixed()).map(|game| Referee::from_setup(rules, game.setup()));
    (games.filter(|game| proto.can_spell(game)))
        .try_for_each(|game| Ok(it.play(&game).map(drop)?))
}

pub fn answer_none(it: &mut Subject) -> Outcome {
    for game in it.samples.of(Kind::Finished).iter().take(2) {
        let (answer, _) = search(it, game, Limits::move_time(A_MOMENT), None)?;
        let is_tolerated =
            it.engine.config.proto != Proto::Gbgp && matches!(&*answer, "(none)" | "0000");
        require(
            answer == "none" || is_tolerated,
            format!("it answers '{}'", excerpt(&answer)),
        )?;
    }
    Ok(())
}

pub fn answer_queries(it: &mut Subject) -> Outcome {
    let samples = it.samples;
    let proto = it.engine.config.proto;
    if proto != Proto::Ugi {
        return Err(Problem::DoesNotApply);
    }
    for game in samples.mixed().chain(samples.of(Kind::Finished)) {
        let outcome = game.outcome();
        let is_first = game.position().side_to_move() == Player::White;
        let turn = outcome
            .is_none()
            .then_some((Query::FirstPlayersTurn, Response::Truth(is_first)));
        let ending = [
            (Query::GameOver, Response::Truth(outcome.is_some())),
            (Query::Result, Response::Result(outcome)),
        ];
        for (query, response) in turn.into_iter().chain(ending) {
            let right = Reply::Response(response);
            let mut answer = String::new();
            it.engine
                .client
                .send(&[proto.position(game, None), Command::Query(Ok(query))]);
            it.engine
                .client
                .expect(&right, |words| answer = words.join(" "))?;
            let right = right.spell(proto.dialect());
            require(
                answer == right,
                format!("it answers '{}', not '{right}'", excerpt(&answer)),
            )?;
        }
    }
    Ok(())
}

pub fn give_score(it: &mut Subject) -> Outcome {
    let turn = it.play(&Referee::new(it.rules))?;
    require(
        turn.info.centistones().is_some(),
        "it gives no score, which adjudication needs",
    )
}

pub fn give_sound_lines(it: &mut Subject) -> Outcome {
    it.samples
        .mixed()
        .try_for_each(|game| match it.play(game)?.info.flaw {
            Some(flaw) => Err(Problem::Found(format!("it {flaw}"))),
            None => Ok(()),
        })
}

/// A position that takes thought, so that a limit has a search to end. Books seldom reach it.
fn middle_game<'a>(it: &Subject<'a>) -> &'a Referee {
    let games = it
        .samples
        .of(Kind::Placing)
        .iter()
        .chain(it.samples.of(Kind::Sliding));
    let game = games.max_by_key(|game| game.legal_moves().len() * game.moves().len().min(12));
    game.expect("every game starts with a placement")
}

/// No limit, but the user's margin.
fn unlimited(it: &Subject) -> SearchLimits {
    let margin = it.engine.config.limits.margin;
    SearchLimits {
        margin,
        ..SearchLimits::default()
    }
}

pub fn keep_move_time(it: &mut Subject) -> Outcome {
    let mut limits = unlimited(it);
    limits.time = TimeControl::EachMove(A_MOMENT);
    Ok(it.play_within(middle_game(it), limits).map(drop)?)
}

/// The opponent has so much time that reading the wrong clock shows.
pub fn keep_clock(it: &mut Subject) -> Outcome {
    let clock = |text| Clock::new(TimeControl::parse(text).expect("the time control is valid"));
    let mut game = middle_game(it).clone();
    let limits = unlimited(it);
    for _both_sides in 0..2 {
        let mut clocks = [clock("900+0.01"); 2];
        clocks[game.position().side_to_move() as usize] = clock("2+0.01");
        it.engine.new_game()?;
        it.engine.take_turn(&game, &mut clocks, &limits)?;
        game.undo();
    }
    Ok(())
}

pub fn keep_depth(it: &mut Subject) -> Outcome {
    let mut limits = unlimited(it);
    limits.depth = Some(2);
    let turn = it.play_within(middle_game(it), limits)?;
    let depth = turn.info.number("depth").unwrap_or(0);
    require(depth <= 2, format!("it searches to depth {depth}"))
}

pub fn keep_nodes(it: &mut Subject) -> Outcome {
    let mut limits = unlimited(it);
    limits.nodes = Some(2000);
    let turn = it.play_within(middle_game(it), limits)?;
    let nodes = turn.info.number("nodes").unwrap_or(0);
    require(nodes <= 20_000, format!("it searches {nodes} nodes"))
}

/// One bare search: the word after `bestmove`, and the time that it took.
fn search(
    it: &mut Subject,
    game: &Referee,
    limits: Limits,
    stop_after: Option<Duration>,
) -> Result<(String, Duration), Problem> {
    it.engine.new_game()?;
    it.engine.set_position(game, None)?;
    let search = Search {
        limits,
        stop_after,
        allowance: None,
    };
    let mover = game.position().side_to_move();
    let client = &mut it.engine.client;
    Ok(client.search(search, mover, &mut SearchInfo::default())?)
}

/// Limits that only `stop` should end. GBGP has no `infinite`.
fn endless(it: &Subject) -> Limits {
    match it.engine.config.proto {
        Proto::Gbgp => Limits::move_time(Duration::from_secs(3600)),
        _ => Limits {
            infinite: true,
            ..Limits::default()
        },
    }
}

pub fn search_until_stop(it: &mut Subject) -> Result<Duration, Problem> {
    Ok(search(it, middle_game(it), endless(it), Some(A_MOMENT))?.1)
}

/// Tries only what applies to a search that waits for `stop`.
fn needs_infinite(it: &Subject) -> Outcome {
    endless(it)
        .infinite
        .then_some(())
        .ok_or(Problem::DoesNotApply)
}

pub fn wait_for_stop(it: &mut Subject) -> Outcome {
    needs_infinite(it)?;
    require(
        search_until_stop(it)? >= A_MOMENT,
        "it ends the search by itself",
    )
}

pub fn answer_while_searching(it: &mut Subject) -> Outcome {
    needs_infinite(it)?;
    let mut moved = false;
    it.engine.new_game()?;
    it.engine.set_position(middle_game(it), None)?;
    let go = Command::go(endless(it));
    let client = &mut it.engine.client;
    client.send(&[go, Command::IsReady]);
    client.expect(&Reply::ReadyOk, |words| {
        moved |= words.contains(&"bestmove")
    })?;
    require(!moved, "it answers only after its move")?;
    client.send(&[Command::Stop]);
    Ok(client.expect(
        &Reply::BestMove {
            best: None,
            ponder: None,
        },
        |_| (),
    )?)
}

/// Whether a `bestmove` comes before the answer to an `isready` that follows `commands`.
fn moves_unasked(it: &mut Subject, commands: &[Command]) -> Result<bool, Problem> {
    let client = &mut it.engine.client;
    let mut moved = false;
    client.send(&[commands, &[Command::IsReady]].concat());
    client.expect(&Reply::ReadyOk, |words| {
        moved |= words.contains(&"bestmove")
    })?;
    Ok(moved)
}

pub fn move_once(it: &mut Subject) -> Outcome {
    it.play(middle_game(it))?;
    require(!moves_unasked(it, &[])?, "it sends a second bestmove")
}

pub fn ignore_idle_stop(it: &mut Subject) -> Outcome {
    require(
        !moves_unasked(it, &[Command::Stop])?,
        "it answers stop with a bestmove",
    )
}

pub fn ignore_the_unknown(it: &mut Subject) -> Outcome {
    (it.engine.client.transport).send("frobnicate now\n\nsetoption name No Such Option value 1");
    it.engine.client.synchronize(Vec::new())?;
    Ok(it.play(middle_game(it)).map(drop)?)
}

pub fn exits(it: &mut Subject) -> Outcome {
    let patience = it.engine.config.timeouts.other;
    let status = it.engine.client.transport.await_exit(patience);
    require(
        status.is_some(),
        format!("it is still running after {patience:?}"),
    )
}

pub fn quit(it: &mut Subject) -> Outcome {
    it.engine.client.send(&[Command::Quit]);
    exits(it)
}

pub fn end_with_input(it: &mut Subject) -> Outcome {
    it.engine.client.transport.close_input();
    exits(it)
}
