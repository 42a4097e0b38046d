//! An engine that plays the first legal move in the order a1, b1, c1, a2 and so on, and misbehaves
//! on request. It is this test program, started again, so it runs wherever the tests do.
//!
//! `fault=F game=N` shows a fault in its Nth game, once in a folder; with no `game=`, at every
//! chance. All that it is told goes into the file `heard`, and so does any `note=`. It and a child
//! of its own lock `alive`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::exit;
use std::time::Duration;
use std::{env, thread};

use moara::{Referee, Rules};

use crate::folder::{program, wait_until};

pub const ARGUMENTS: &str = "stand_in::engine --exact --ignored --nocapture -q --test-threads=1";

#[rustfmt::skip]
const SEARCH_FAULTS: [&str; 16] = [
    "crash", "hang", "pause", "flood", "endless-line", "illegal", "resign", "garbage", "raise", "typo",
    "bad-score", "bad-pv", "noisy", "no-capture", "twice", "bound",
];

fn raise() -> ! {
    eprintln!("Traceback:\n  line 7\nValueError: {{1-0}}");
    exit(1)
}

fn setting(name: &str) -> Option<String> {
    env::args().find_map(|word| Some(word.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

fn say(text: impl AsRef<[u8]>) {
    let mut out = io::stdout();
    if out.write_all(&[text.as_ref(), b"\r\n"].concat()).is_err() {
        exit(0);
    }
}

fn hang() -> ! {
    thread::sleep(Duration::from_secs(600));
    exit(0)
}

#[test]
#[ignore = "the engine that the other tests start"]
fn engine() {
    let Some(fault) = setting("fault") else {
        return;
    };
    let append = |name| {
        File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(name)
    };
    let alive = append("alive").unwrap();
    let mut heard = append("heard").unwrap();
    alive.lock_shared().unwrap();
    if fault == "child" {
        say("started");
        hang();
    }
    for note in env::args().filter(|word| word.starts_with("note=")) {
        heard.write_all(format!("{note}\n").as_bytes()).unwrap();
    }
    let mut rules = Rules::default();
    let mut games = 0;
    let mut game = Referee::new(rules);
    for line in io::stdin().lines().map_while(Result::ok) {
        heard.write_all(format!("{line}\n").as_bytes()).unwrap();
        let is_due = || match setting("game") {
            Some(due) => due == games.to_string() && File::create_new("struck").is_ok(),
            None => true,
        };
        let shows = |name: &str| fault == name && is_due();
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["uci"] if shows("import") => raise(),
            ["uci"] => {
                say("option name Hash type spin default 16 min 1 max 99");
                say("option name Clear Hash type button");
                say("option name Game type string default nine");
                say("uciok");
            }
            ["setoption", "name", "Game", "value", name] => {
                rules = Rules::new(name.parse().unwrap())
            }
            ["setoption", ..] | ["stop"] => {}
            ["ucinewgame"] => games += 1,
            ["isready"] if shows("deaf") => {}
            ["isready"] => say("readyok"),
            ["position", "fen", ..] if shows("no-fen") => {}
            ["position", ..] => game = read_position(&line, rules),
            ["go", "infinite"] if shows("no-stop") => {}
            ["go", "movetime", "200"] if shows("slow") => {}
            ["go", ..] if SEARCH_FAULTS.contains(&&*fault) && is_due() => misbehave(&fault, &game),
            ["go", ..] => answer(&game),
            ["quit"] if shows("no-quit") => {}
            ["quit"] => exit(0),
            _ if shows("touchy") => raise(),
            _ => {}
        }
    }
    if fault == "lingers" { hang() } else { exit(0) }
}

pub fn read_position(line: &str, rules: Rules) -> Referee {
    let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
    let mut game = match start.strip_prefix("position fen ") {
        Some(fen) => Referee::from_fen(rules, fen).unwrap(),
        None => Referee::new(rules),
    };
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn first_move(game: &Referee) -> String {
    let moves = game.legal_moves().into_iter();
    let texts = moves.map(|mv| game.rules().move_text(mv));
    let by_rank = |text: &String| text.chars().rev().collect::<String>();
    texts.min_by_key(by_rank).unwrap_or("none".into())
}

fn answer(game: &Referee) {
    let best = first_move(game);
    say("info string no bestmove yet, score cp 999");
    say(format!("info depth 3 score cp -40 pv {best}"));
    say(format!("bestmove {best}"));
}

fn misbehave(fault: &str, game: &Referee) {
    match fault {
        "crash" | "hang" => {
            // The child inherits the output, and so keeps it open.
            let mut child = program(&env::current_exe().unwrap());
            drop(child.args(ARGUMENTS.split(' ')).arg("fault=child").spawn());
            if fault == "crash" { exit(3) } else { hang() }
        }
        "pause" => {
            wait_until("the test goes on", || Path::new("go-on").exists());
            answer(game);
        }
        "flood" => loop {
            say("info string more");
        },
        "endless-line" => drop(io::copy(&mut io::repeat(0), &mut io::stdout())),
        "illegal" => say(format!(
            "bestmove {}",
            game.rules().move_text(game.moves()[0])
        )),
        "raise" => raise(),
        "typo" => say(format!("best {}", first_move(game))),
        "bad-score" | "bad-pv" => {
            let info = if fault == "bad-pv" {
                "score cp 1 pv z9"
            } else {
                "score cp banana"
            };
            say(format!("info {info}\nbestmove {}", first_move(game)));
        }
        "noisy" => {
            let line = "noise ".repeat(100) + "\n";
            io::stderr()
                .write_all(line.repeat(2000).as_bytes())
                .unwrap();
            answer(game);
        }
        "no-capture" => say(format!(
            "bestmove {}",
            first_move(game).split('x').next().unwrap()
        )),
        "twice" => say(format!("bestmove {0}\nbestmove {0}", first_move(game))),
        "bound" => {
            let best = first_move(game);
            say(format!("info depth 8 score cp 12 pv {best} cpuload 990"));
            say("info depth 9 score cp -900 upperbound");
            say(format!("bestmove {best}"));
        }
        "resign" => say("bestmove none"),
        "garbage" => say(b"bestmove }\x1b[2J\xff\"1-0"),
        _ => panic!("no such fault: {fault}"),
    }
}
