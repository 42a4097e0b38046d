//! The command line.

use crate::folder::Folder;

const TWO: &str = "match -engine cmd=moara -engine cmd=moara nodes=7 -each nodes=5 -game tictactoe";

#[test]
fn an_engines_own_keys_beat_the_shared_ones() {
    let output = Folder::new().run(TWO);
    assert!(
        output.contains("moara vs moara#2 (5 nodes - 7 nodes, "),
        "{output}"
    );
}

#[test]
fn errors_name_their_cause() {
    let folder = Folder::new();
    for (extra, cause) in [
        ("-rounds -3", "-rounds: it is a number from 1"),
        ("-rounds", "give one value"),
        ("-round 3", "-round: unknown flag"),
        ("-shard 0/4", "from 1 to 4"),
        ("-each tc=fast", "tc looks like"),
        ("-each name=x", "two engines are named 'x'"),
        (
            "-each node=3",
            "unknown key 'node': choose from tc, st, option.NAME",
        ),
        ("-each args=mill uci", "'uci' is not key=value"),
        ("-each 'option.Hash=1\nquit'", "control character"),
        ("-each option.game=six", "-game"),
        ("-each proto=xboard", "uci, ugi, gbgp or sanmill"),
        ("-each proto=gbgp -game six", "cannot play six"),
        ("-engine name=c", "engine 3: give the program"),
        ("-engine cmd=c -sprt elo0=0 elo1=5", "2 engines"),
        ("-sprt elo0=5 elo1=0", "elo0 must be below"),
        ("-sprt elo0=0 elo1=nan", "elo1 is a number"),
        ("-pgnout games.pgn", "not key=value"),
        ("-concurrency 1024", "-force-concurrency"),
    ] {
        folder.refuses(&format!("{TWO} {extra}"), cause);
    }
    folder.refuses("match -engine cmd=a", "give a limit");
}

#[test]
fn help_is_given_wherever_it_is_asked_for() {
    for line in ["match --help", "match -engine cmd=x -help"] {
        assert!(Folder::new().run(line).contains("-shard I/N"));
    }
}
