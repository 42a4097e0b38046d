//! What the solver finds.

use std::path::Path;

use tempfile::TempDir;

use crate::{copy_of, run, sample, six, solve};

const SIX_START: &str = "......../........ w 6,6";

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
    let (folder, out) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    solve("--max-stones 4 --distances", folder.path());
    let totals = run("verify --totals", folder.path(), "").out;
    assert!(
        totals.contains("nine-3-3-0-0.dtm\t2232160\t4112\t455648\t25\t26\n"),
        "{totals}"
    );
    assert!(totals.contains("nine-4-3-0-0.dtm\t1201560\t10863360\t48720\t1\t32\n"));

    assert!(
        run(
            &format!("train --make endgames --out {}", out.path().display()),
            folder.path(),
            ""
        )
        .ok
    );
    let remade = std::fs::read(out.path().join("endgames.bin")).unwrap();
    assert!(remade == include_bytes!("../../data/endgames.bin"));

    let refused = run(
        &format!(
            "train --make network --positions 1 --out {}",
            out.path().display()
        ),
        folder.path(),
        "",
    );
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
    std::fs::remove_file(path("six-4-4-0-0.wdl")).unwrap();
    std::fs::write(path("six-3-3-0-0.wdl"), "half a table").unwrap();
    std::fs::write(path("unfinished.part"), "what a killed solve leaves").unwrap();
    let said = solve("--game six", folder.path());
    assert!(
        said.contains("six-3-3-0-0.wdl is truncated") && said.contains(": 2 tables to make"),
        "{said}"
    );
    assert!(said.contains("of memory") && !path("unfinished.part").exists());
    for name in ["six-4-4-0-0.wdl", "six-3-3-0-0.wdl"] {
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
    let obstacle = folder.path().join("six-3-3-0-0.wdl");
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
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -v 1500000; exec \"$0\" solve --distances",
        env!("CARGO_BIN_EXE_moara"),
    ]);
    let output = shell
        .env("MOARA_TABLES", folder.path())
        .env("RAYON_NUM_THREADS", "1")
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("not enough memory"),
        "{output:?}"
    );
    assert!(!folder.path().join("nine-3-3-0-0.dtm").exists());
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
    for format in ["format-1", "format-2"] {
        let verified = run("verify --game six --all --totals", &sample(format), "");
        assert!(verified.ok, "{}", verified.err);
        for totals in [
            "six-3-3-0-0.dtm\t70696\t58952\t30512\t15\t14",
            "six-3-3-0-0.wdl\t70696\t58952\t30512\t-\t-",
        ] {
            assert!(verified.out.contains(totals), "{}", verified.out);
        }
    }
}
