//! What the solver finds.

use std::path::Path;

use tempfile::TempDir;

use crate::{copy_of, run, sample, six, solve};

const SIX_START: &str = "......../........ w 6,6";

/// Makes an embedded file again from the tables in `folder`.
fn assert_embedded(game: &str, product: &str, folder: &Path) {
    let out = TempDir::new().unwrap();
    let flags = format!(
        "--game {game} --make {product} --out {}",
        out.path().display()
    );
    let made = run(&format!("train {flags}"), folder, "");
    assert!(made.ok, "{}", made.err);
    let file = out.path().read_dir().unwrap().next().unwrap().unwrap();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let embedded = std::fs::read(data.join(file.file_name())).unwrap();
    assert!(std::fs::read(file.path()).unwrap() == embedded, "{flags}");
}

#[test]
#[ignore = "needs whole solves of eight games in MOARA_TEST_TABLES"]
fn the_embedded_openings_are_those_of_the_solves() {
    let folder = std::env::var_os("MOARA_TEST_TABLES").expect("MOARA_TEST_TABLES is set");
    for game in "nine twelve lasker morabaraba nerenchi dooz mulmulan elfilja".split(' ') {
        assert_embedded(game, "opening", Path::new(&folder));
    }
}

#[test]
fn six_mens_is_a_draw_and_its_values_follow_from_the_moves() {
    for distances in [false, true] {
        assert_eq!(
            run("probe --game six", six(distances), SIX_START).out,
            format!("{SIX_START}\tdraw\t-\n")
        );
        let verified = run("verify --game six --sample 3000", six(distances), "");
        assert!(
            verified.ok && verified.out.contains("tables are sound"),
            "{}",
            verified.err
        );
    }
}

/// The totals are those of Malom's database, by Gábor Gévay and Gábor Danner.
#[test]
fn endgames_match_malom_and_are_the_ones_embedded() {
    let [folder, out] = [(); 2].map(|()| TempDir::new().unwrap());
    solve("--max-stones 4 --distances", folder.path());
    let totals = run("verify --totals", folder.path(), "").out;
    assert!(
        totals.contains("nine-3-3-0-0.dtm\t2232160\t4112\t455648\t25\t26\n"),
        "{totals}"
    );
    assert!(totals.contains("nine-4-3-0-0.dtm\t1201560\t10863360\t48720\t1\t32\n"));

    assert_embedded("nine", "endgames", folder.path());
    let flags = format!("train --make suite --out {}", out.path().display());
    let refused = run(&flags, folder.path(), "");
    assert!(
        !refused.ok && refused.err.contains("run `moara solve`"),
        "{}",
        refused.err
    );
}

#[test]
fn twelve_and_lasker_solve_their_endgames() {
    for game in ["twelve", "lasker"] {
        let folder = TempDir::new().unwrap();
        solve(
            &format!("--game {game} --max-stones 4 --distances"),
            folder.path(),
        );
        let verified = run(
            &format!("verify --game {game} --sample 1500"),
            folder.path(),
            "",
        );
        assert!(verified.ok, "{}", verified.err);
        let position = "W....WW./BB....../....B... w 0,0";
        let probed = run(&format!("probe --game {game}"), folder.path(), position);
        assert_eq!(probed.out, format!("{position}\twin\t1\n"));
        if game == "twelve" {
            assert_embedded(game, "endgames", folder.path());
        }
    }
}

#[test]
fn every_instruction_set_and_number_of_threads_writes_the_same_files() {
    for arguments in [
        "--game six --max-stones 5 --distances",
        "--game twelve --max-stones 4",
    ] {
        let folders = [("", "2"), ("baseline", "1"), ("avx2", "5")].map(|(cpu, threads)| {
            let (folder, mut command) = (TempDir::new().unwrap(), crate::common::moara());
            command
                .env("MOARA_CPU", cpu)
                .env("RAYON_NUM_THREADS", threads);
            command.env("MOARA_TABLES", folder.path());
            let solved = command.arg("solve").args(arguments.split(' ')).output();
            assert!(solved.unwrap().status.success());
            folder
        });
        let files = folders[0].path().read_dir().unwrap();
        let names: Vec<_> = files.map(|entry| entry.unwrap().file_name()).collect();
        assert!(names.len() > 20);
        for name in names {
            let [best, portable, avx2] = (folders.each_ref())
                .map(|folder| std::fs::read(folder.path().join(&name)).unwrap());
            assert!(best == portable && best == avx2, "{name:?}");
        }
    }
}

#[test]
fn a_solve_makes_only_what_is_missing_or_damaged() {
    let folder = copy_of(six(false));
    let path = |name: &str| folder.path().join(name);
    std::fs::remove_file(path("six+MoveLimit=100-4-4-0-0.dtz")).unwrap();
    std::fs::write(path("six+MoveLimit=100-3-3-0-0.wdl"), "half a table").unwrap();
    let draft = path("moara-draft-0123456789abcdefghij.part");
    std::fs::write(&draft, "what a killed solve leaves").unwrap();
    std::fs::write(path("unfinished-notes.part"), "the user's own").unwrap();
    let said = solve("--game six", folder.path());
    assert!(
        said.contains("3-3-0-0.wdl is truncated") && said.contains(": 2 tables to make"),
        "{said}"
    );
    assert!(said.contains("of memory") && !draft.exists());
    assert!(path("unfinished-notes.part").exists());
    for name in [
        "six+MoveLimit=100-4-4-0-0.dtz",
        "six+MoveLimit=100-3-3-0-0.wdl",
    ] {
        assert!(
            std::fs::read(path(name)).unwrap() == std::fs::read(six(false).join(name)).unwrap()
        );
    }
}

#[test]
fn a_solve_ends_with_the_tables_that_it_announced() {
    let said = solve("--game six", TempDir::new().unwrap().path());
    assert!(
        said.contains(": 142 tables to make") && said.contains(" s: 142 tables, "),
        "{said}"
    );
}

#[test]
fn a_failed_write_leaves_no_table_and_the_solve_resumes() {
    let folder = TempDir::new().unwrap();
    let obstacle = folder.path().join("six+MoveLimit=100-3-3-0-0.dtz");
    std::fs::create_dir(&obstacle).unwrap();
    let failed = run("solve --game six --max-stones 3", folder.path(), "");
    assert!(
        !failed.ok && failed.err.contains("cannot write"),
        "{}",
        failed.err
    );
    std::fs::remove_dir(obstacle).unwrap();
    let left = folder.path().read_dir().unwrap();
    assert!(
        left.map(|file| file.unwrap().file_name())
            .eq(["solve.lock"])
    );
    solve("--game six --max-stones 3", folder.path());
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_solve_that_cannot_fit_is_refused_before_it_starts() {
    let folder = TempDir::new().unwrap();
    for limit in ["-v", "-d"] {
        let script = format!("ulimit {limit} 1500000; exec \"$0\" solve --distances");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_moara")]);
        shell.env("MOARA_TABLES", folder.path());
        let output = shell.env("RAYON_NUM_THREADS", "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains("not enough memory"), "{output:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_user_can_say_how_much_memory_there_is() {
    let folder = TempDir::new().unwrap();
    let refused = run(
        "solve --game six --max-stones 3 --memory 1",
        folder.path(),
        "",
    );
    assert!(
        !refused.ok && refused.err.contains("1.00 MB is free"),
        "{}",
        refused.err
    );
    solve("--game six --max-stones 3 --memory 100", folder.path());
}

#[test]
fn probe_reads_lists_as_people_save_them_and_names_what_it_cannot_answer() {
    let (won, unknown) = (
        "W....WW./BB....../....B... w 0,0",
        "WWWW.WW./BBBB..../....B... w 0,0",
    );
    let input = format!(
        "\u{feff}position\tvalue\r\n\r\n \"{won}\"\twin\r\nnonsense\n{unknown}\nw:wa1,d1,a7:bb6,d6,e3:30"
    );
    let output = run("probe", Path::new(""), &input);
    let expected = format!(
        "{won}\twin\t1\nnonsense\tunknown\t-\n{unknown}\tunknown\t-\nw:wa1,d1,a7:bb6,d6,e3:30\twin\t1\n"
    );
    assert_eq!(output.out, expected);
    assert!(
        !output.ok
            && output.err.contains("line 4: bad position")
            && output.err.contains("line 5: no table")
    );
}

#[test]
fn tables_of_every_format_still_open() {
    for format in ["format-1", "format-2", "format-3"] {
        let verified = run("verify --game six --all --totals", &sample(format), "");
        assert!(verified.ok, "{}", verified.err);
        for totals in [
            "-3-3-0-0.dtm\t70696\t58952\t30512\t15\t14",
            "-3-3-0-0.wdl\t70696\t58952\t30512\t-\t-",
        ] {
            assert!(verified.out.contains(totals), "{}", verified.out);
        }
    }
}

/// The sample is one table without those below it, so only its totals can be checked.
#[test]
fn the_modelled_coding_of_format_3_still_opens() {
    let folder = sample("format-3-modelled");
    let name = "nine+MoveLimit=100-4-5-0-0.wdl";
    assert_eq!(std::fs::read(folder.join(name)).unwrap()[26], 1);
    let totals = run("verify --totals --sample 0", &folder, "").out;
    assert!(totals.contains("\t776\t164721316\t23412\t"), "{totals}");
}

#[test]
fn a_table_that_was_shrunk_is_read_back_by_a_later_solve() {
    let folder = TempDir::new().unwrap();
    let path = |sector| {
        folder
            .path()
            .join(format!("twelve+MoveLimit=100-{sector}.wdl"))
    };
    solve("--game twelve --max-stones 4", folder.path());
    assert_eq!(std::fs::read(path("3-4-0-0")).unwrap()[26], 1);
    let first = std::fs::read(path("4-4-0-0")).unwrap();
    std::fs::remove_file(path("4-4-0-0")).unwrap();
    solve("--game twelve --max-stones 4", folder.path());
    assert!(std::fs::read(path("4-4-0-0")).unwrap() == first);
}
