//! The command line.

use crate::folder::Folder;
use crate::stand_ins;

const TWO: &str = "match -engine cmd=moara -engine cmd=moara nodes=7 -each nodes=5 -game tictactoe";

#[test]
fn an_engines_own_keys_beat_the_shared_ones() {
    let output = Folder::new().run(TWO);
    assert!(
        output.contains("moara vs moara#2 (5 nodes - 7 nodes, "),
        "{output}"
    );
    assert!(output.contains("warning: engine 2 keeps its own nodes="));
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

#[test]
fn the_examples_of_fastchess_run() {
    let folder = Folder::new();
    folder.write(
        "book.epd",
        ".....B../.....W../.....B.W w 7,7 hmvc 0; fmvn 3;\n",
    );
    let output = folder.run(
        "match -engine cmd=moara name=Engine1 option.Threads=1 nodes=200 \
         -engine cmd=moara name=Engine2 option.Threads=2 nodes=100 \
         -openings file=book.epd format=epd order=random policy=round \
         -each tc=300+5 -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 \
         -sprt elo0=0 elo1=2 alpha=0.05 beta=0.05 -rounds 1 -repeat -concurrency 0 -maxmoves 9 \
         -pgnout notation=san nodes=true pv=true timeleft=true file=./games/sprt.pgn -variant standard \
         -event A \"trial\" -site home -epdout file=ends.epd -autosaveinterval 5 -use-affinity -recover",
    );
    assert!(
        output.contains("warning: -autosaveinterval is ignored"),
        "{output}"
    );
    assert_eq!(folder.tags("games/sprt.pgn", "Event"), ["A trial"; 2]);
    assert_eq!(folder.tags("games/sprt.pgn", "Site"), ["home"; 2]);
    let games = folder.read("games/sprt.pgn");
    assert!(
        ["s, tl=", "s, n=", ", pv=\""]
            .iter()
            .all(|field| games.contains(field)),
        "{games}"
    );
    assert_eq!(folder.read("ends.epd").lines().count(), 2);
    assert!(folder.run("stats games/sprt.pgn").contains("Games: 2,"));
}

#[test]
fn rounds_have_any_number_of_games_and_any_colours() {
    for (flags, whites, rounds) in [
        ("-games 1 -rounds 3", "BGB", "123"),
        ("-games 4 -rounds 1", "BGBG", "1234"),
        ("-games 3 -rounds 3", "BGBGBGBGB", "111222333"),
        ("-repeat 2 -reverse", "GBGB", "1122"),
        ("-noswap", "BBBB", "1122"),
    ] {
        let folder = Folder::new();
        let output = folder.run(&format!("{} {flags}", stand_ins("none", 0, "")));
        let initials = folder
            .tags("games.pgn", "White")
            .into_iter()
            .map(|name| name[..1].to_owned());
        assert_eq!(initials.collect::<String>(), whites, "{flags}");
        assert_eq!(
            folder.tags("games.pgn", "Round").concat(),
            rounds,
            "{flags}"
        );
        assert!(
            output.contains(&format!("Games: {},", whites.len())),
            "{output}"
        );
        assert_eq!(
            folder.run("stats games.pgn"),
            crate::folder::report(&output)
        );
    }
}

#[test]
fn cute_chess_output_scores_every_game() {
    let output = Folder::new().run(&format!(
        "{} -output format=cutechess -sprt elo0=0 elo1=5 model=bayesian",
        stand_ins("none", 0, "")
    ));
    assert_eq!(output.matches("Score of Bad vs Good: ").count(), 4);
    assert!(
        output.contains("Good: 2 - 2 - 0  [0.500] 4\nElo difference: 0.00 +/- "),
        "{output}"
    );
    assert!(output.contains("SPRT: llr "));
}

#[test]
fn backslashes_and_buttons_reach_the_engine_as_they_should() {
    let folder = Folder::new();
    let engine = crate::stand_in(r#"fault=none note=C:\nets\a.bin "note=\\host\my nets""#);
    folder.run(&stand_ins(
        "none",
        0,
        &format!("{engine} 'option.Clear Hash=true'"),
    ));
    let heard = folder.read("heard");
    assert!(
        heard.contains("note=C:\\nets\\a.bin\nnote=\\\\host\\my nets\n"),
        "{heard}"
    );
    assert!(heard.contains("setoption name Clear Hash\n"));
}
