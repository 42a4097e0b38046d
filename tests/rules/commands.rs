//! The subcommands that read rules and positions.

use std::io::{Seek, Write};

use crate::common::moara;

/// What a run of the program wrote, and whether it ended well.
struct Run {
    out: String,
    errors: String,
    succeeded: bool,
}

fn run(arguments: &str, cpu: &str, input: &str) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let mut command = moara();
    command.args(arguments.split(' ')).env("MOARA_CPU", cpu);
    let output = command.stdin(file).output().unwrap();
    Run {
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
        succeeded: output.status.success(),
    }
}

const WON: &str = "W....WW./BB....../....B... w 0,0";

#[test]
fn a_mistyped_instruction_set_is_an_error() {
    let mistyped = run("perft 1", "avx-2", "");
    assert!(!mistyped.succeeded && mistyped.out.is_empty());
    assert!(
        mistyped
            .errors
            .contains("MOARA_CPU is \"avx-2\": choose from baseline")
    );
    assert!(run("perft 1", "AVX2", "").out.ends_with("\n24\n"));
}

#[test]
fn probe_goes_on_after_a_line_that_is_too_long() {
    let probed = run("probe", "", &format!("{}\n{WON}\n", "W".repeat(200_000)));
    assert!(
        probed
            .out
            .ends_with(&format!("W...\tunknown\t-\n{WON}\twin\t1\n"))
    );
    assert!(!probed.succeeded && probed.errors.contains("line 1: it is longer than"));
}

#[test]
fn probe_takes_no_other_column_for_a_counter_and_no_part_of_a_position_for_a_column() {
    let mfen = "MFEN/1.0 mill24-state-v1 W....WW./BB....../....B... w m m 0,0 - 0 30 - x-a=1;2";
    let rows =
        format!("Position,Id\n;;\n,,\n{WON}\t100\t200\n\"a, \"\"b\"\"\",\"{WON}\"\n{mfen}\n");
    let probed = run("probe", "", &rows);
    assert_eq!(
        probed.out,
        format!("{WON}\twin\t1\n{WON}\twin\t1\n{mfen}\twin\t1\n")
    );
    assert!(probed.succeeded);
}

#[test]
fn probe_counts_the_quiet_plies_that_are_spent() {
    let long_win = "W.BB.W.B/...W..../........ w 0,0";
    let input = format!("{long_win}\n{long_win} 99 200\n{WON} 99 200\n");
    assert_eq!(
        run("probe", "", &input).out,
        format!("{long_win}\twin\t25\n{long_win} 99 200\tdraw\t-\n{WON} 99 200\twin\t1\n")
    );
}

#[test]
fn play_says_which_games_and_rules_its_puzzles_have() {
    let notice = "Puzzles have the standard rules";
    assert!(
        run("play --rule Flying=false", "", "puzzle\n")
            .out
            .contains(notice)
    );
    assert!(!run("play", "", "puzzle\n").out.contains(notice));
    let refusal = run("play --game nerenchi", "", "puzzle\n").out;
    assert!(refusal.contains("Nerenchi has no puzzles; these games have: nine"));
}
