//! The command line: its fields, its exit codes and its manners.

use crate::command::{command, run, run_on};
use serde_json::json;

#[test]
fn dial_counts_from_one_key_or_all() {
    assert_eq!(run("dial 100 1").out, "844717965965394256507071038618599424\n");
    assert_eq!(run("dial 3 --json").json(), json!({"count": "104"}));
    assert_eq!(
        run("--json dial 10^18 1 --mod 1,000,000,007").json(),
        json!({"count": "701328257"})
    );
    assert_eq!(run("dial 4999 --mod 1000000007").out, "406880451\n");
    run("dial 1e9 1").assert_refused("--mod M");
    run("dial 4 10").assert_refused("the keys are 0 to 9");
    run("dial 4 1 --mod 0").assert_refused("the modulus is 0");
}

#[test]
fn queens_are_found_and_counted() {
    assert_eq!(run("queens count 14 --threads 1024 --memory 64").out, "365596\n");
    assert_eq!(run("queens count 8 --json").json(), json!({"count": "92"}));
    assert_eq!(run("queens count 14 --threads 64 --memory 2").out, "365596\n");
    assert_eq!(run("queens first 4 --json").json(), json!({"columns": [1, 3, 0, 2]}));
    assert!(run("queens first 4").out.starts_with("_ Q _ _"));
    let none = run("queens first 3 --json");
    assert_eq!((none.code, none.json()), (1, json!({"columns": null})));
    run("queens first 65").assert_refused("the limit is 64");
}

#[test]
fn knights_walk() {
    let expected = json!({"moves": 1, "walks": "1", "path": [[0, 0], [1, 2]]});
    assert_eq!(run("knight walk a1 1,2 --json").json(), expected);
    assert_eq!(run("knight walk a1 h8 --json").json()["walks"], "108");
    assert_eq!(run("knight longest --json").json()["moves"], 6);
    let blocked = run_on("knight walk a1 c2 --blocked - --json", "x../.../...");
    assert_eq!(blocked.json()["path"], json!([[0, 0], [2, 1]]));
    let stuck = run("knight walk a1 b1 --leap 1,3 --json");
    assert_eq!((stuck.code, stuck.json()), (1, json!({"moves": null, "walks": "0", "path": null})));
    assert_eq!(
        run("knight distances a1 --board 3x2 --json").json(),
        json!({"rows": [[null, null, 1], [0, null, null]]})
    );
    run_on("knight walk a1 b1 --board 8 --blocked -", "../..").assert_refused("the grid is 2x2");
    run("knight walk a1 b1 --leap 0,0").assert_refused("goes nowhere");
    run("knight longest --board 4000000000x4000000000").assert_refused("the limit is 100000000");
    run("knight walk a1 i9").assert_refused("i9 is not on the 8x8 board");
}

#[test]
fn a_timeout_stops_a_search_and_a_huge_product() {
    for line in ["queens count 24 --timeout 0.05", "dial 1e8 1 --timeout 0.05"] {
        let stopped = run(line);
        assert_eq!((stopped.code, stopped.out.as_str()), (3, ""));
        assert!(stopped.err.contains("time limit"));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("dial 1e6 1").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn queens_complete_boards_from_any_input() {
    let done = run_on("queens complete - --unique --json", "_ Q _ _\r\n....\n....\n....");
    assert_eq!(done.json(), json!({"columns": [1, 3, 0, 2], "unique": true}));
    assert_eq!(run_on("queens complete -", "Q.../..../..../....").code, 1);
    let boards = "Q.../..../..../....\n\n..../..../..../x...\n";
    let each = run_on("queens complete - --each-line --count --threads 2", boards);
    assert_eq!((each.code, each.out.as_str()), (0, "0\n2\n"));
    assert_eq!(run_on("queens complete - --each-line", "Q./..\nQ").out, "no solution\n[0]\n");
    run_on("queens complete - --each-line", "Q\n.?/..").assert_refused("line 2, column 2");
    run_on("queens complete -", "Q./.Q")
        .assert_refused("the queens on a2 and b1 attack each other");
    run_on("queens complete - --each-line", "\n").assert_refused("holds no puzzle");
    run("queens complete no-such-file").assert_refused("cannot read no-such-file");
    run("queens count 8 --threads 0").assert_refused("from 1 to 1024");
}

#[test]
fn shards_merge_from_files_and_standard_input() {
    let records: Vec<_> =
        (1..=3).map(|i| run(&format!("queens count 10 --shard {i}/3")).out).collect();
    assert_eq!(run_on("queens merge - --json", records.concat()).json(), json!({"count": "724"}));
    run_on("queens merge -", records[..2].concat()).assert_refused("missing: 3");
    run_on("queens merge -", &records[0][..50])
        .assert_refused("line 1 is not a whole shard record: it is cut short");
    assert_eq!(run("queens count 8 --fundamental").out, "12\n");
}

#[test]
fn a_reported_seed_repeats_a_random_answer() {
    let first = run("queens random 30 --json");
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    let again = run(&format!("queens random 30 --json --seed {seed}"));
    assert_eq!((again.out, again.err), (first.out, String::new()));
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let code = |line| command(line).current_dir(&folder).output().unwrap().status.code().unwrap();
    assert_eq!(code("queens count 8 -o answer"), 0);
    assert_eq!(code("queens count 99 -o answer"), 2);
    assert_eq!(code("queens first 3 --svg -o answer"), 1);
    assert_eq!(code("dial 1e8 1 --timeout 0.01 -o answer"), 3);
    assert_eq!(code("queens count 8 -o no/such/folder"), 2);
    assert_eq!(std::fs::read_to_string(folder.path().join("answer")).unwrap(), "92\n");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_tour_is_given_or_its_absence_explained() {
    let path = run("knight tour --board 6x5 --closed --from c3 --json").json()["path"].take();
    assert_eq!((path.as_array().unwrap().len(), &path[0]), (30, &json!([2, 2])));
    let none = run("knight tour --board 5 --closed");
    assert!(none.code == 1 && none.out.contains("one colour has too many squares"));
    assert_eq!(run("knight tour --board 4 --json").json()["path"], json!(null));
    assert_eq!(
        run("knight tour --closed --count --board 6x5 --json").json(),
        json!({"count": "8"})
    );
    let no_cycles = run("knight tour --closed --count --board 5");
    assert_eq!((no_cycles.out.as_str(), no_cycles.code), ("0\n", 0));
    run("knight tour --count").assert_refused("--closed");
    run("knight tour --closed --count --from a1").assert_refused("cannot be used with");
    assert!(run("knight tour --svg").out.starts_with("<svg"));
}

#[test]
fn sliding_positions_are_solved_and_shuffled() {
    let solved = json!({"length": 2, "tiles": [5, 8], "moves": "UL", "optimal": true});
    assert_eq!(run_on("slide solve - --json", "1 2 3\n4 0 6\n7 5 8").json(), solved);
    let loyd = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";
    let none = run_on("slide solve - --json", loyd);
    assert_eq!((none.code, &none.json()["length"]), (1, &json!(null)));
    assert_eq!(run_on("slide solve - --goal first --fast --json", loyd).json()["optimal"], false);
    let each = run_on("slide solve - --each-line", format!("{loyd}\n1 0/3 2\n123/456/780"));
    assert_eq!(
        (each.code, each.out.as_str()),
        (0, "unsolvable\n1 (the fewest) U\n0 (the fewest) \n")
    );
    assert_eq!(
        run_on("slide solve - --size 3x2 --goal 1,2,3,4,0,5 --json", "1 2 3 4 5 0").json()["moves"],
        "R"
    );
    run_on("slide solve -", "1 1/3 0").assert_refused("tile 1 comes twice, and tile 2 is missing");

    let shuffled = run("slide shuffle 5x2 --goal snail --seed s").out;
    assert_eq!(run_on("slide solve - --goal snail", &shuffled).code, 0);
    assert_eq!(
        run("slide shuffle 5x2 --seed s --json").json()["rows"].as_array().unwrap().len(),
        2
    );
    assert_eq!(run_on("slide solve - --timeout 0.05", run("slide shuffle 9 --seed s").out).code, 3);
    run("slide shuffle 1001").assert_refused("up to 1000");
}

#[test]
fn solver_tables_are_saved_where_asked_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("start"), "7 8 0/6 5 4/1 2 3").unwrap();
    let solve = |file: &str| {
        command(&format!("slide solve start --json --tables-file {file}"))
            .current_dir(&folder)
            .output()
            .unwrap()
    };
    assert!(
        [solve("tables"), solve("tables")]
            .iter()
            .all(|run| run.stdout.starts_with(br#"{"length":26,"#))
    );
    assert_eq!(solve("start").status.code(), Some(2));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn moves_are_checked_as_directions_or_tiles() {
    let check = |moves: &str| run_on(&format!("slide check - {moves} --json"), "123/406/758");
    let solved = json!({"solved": true, "length": 2, "rows": [[1, 2, 3], [4, 5, 6], [7, 8, 0]]});
    assert!(["UL", "5,8", "down,right --blank"].iter().all(|moves| check(moves).json() == solved));
    assert_eq!((check("DR").code, &check("DR").json()["solved"]), (1, &json!(false)));
    check("U2").assert_refused("move 2 is impossible");
}

#[test]
fn answers_read_back_as_input() {
    for format in ["", " --json"] {
        let solution = run(&format!("queens any 8{format}")).out;
        assert_eq!(run_on("queens complete - --count", solution).out, "1\n");
        let shuffled = run(&format!("slide shuffle 4x1 --seed s{format}")).out;
        assert_eq!(run_on("slide solve - --size 4x1", shuffled).code, 0);
    }
    assert_eq!(run_on("knight longest --blocked - --json", "leap 0,1\n....").json()["moves"], 3);
    run_on("knight longest --blocked - --leap 1,3", "leap 0,1\n....").assert_refused("says 0,1");
}

#[test]
fn every_command_has_an_example_and_completes() {
    let subcommands = |path: &str| -> Vec<String> {
        let help = run(format!("{path} --help").trim()).out;
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        names
            .filter(|&name| name != "help")
            .map(|name| format!("{path} {name}").trim().into())
            .collect()
    };
    let mut leaves = subcommands("");
    leaves = leaves
        .into_iter()
        .flat_map(|name| {
            Some(subcommands(&name)).filter(|all| !all.is_empty()).unwrap_or(vec![name])
        })
        .collect();
    assert!(leaves.len() > 20);
    let script = run("completions bash").out;
    for leaf in leaves {
        assert!(run(&format!("{leaf} --help")).out.contains("\nExample"), "{leaf}");
        assert!(script.contains(leaf.split(' ').next_back().unwrap()));
    }
}

#[test]
fn the_ending_of_a_file_picks_its_format() {
    let folder = tempfile::tempdir().unwrap();
    let written = |line: &str, name: &str| {
        let output = command(&format!("{line} -o {name}")).current_dir(&folder).output().unwrap();
        let text = std::fs::read_to_string(folder.path().join(name)).ok();
        text.filter(|_| output.status.success())
    };
    for line in [
        "queens first 4",
        "knight tour",
        "knight distances a1",
        "slide shuffle 3 --seed s",
        "housie books 1 --seed s",
    ] {
        assert!(written(line, "x.SVG").unwrap().starts_with("<svg"), "{line}");
        assert_eq!(written(line, "x.json"), Some(run(&format!("{line} --json")).out));
        assert_eq!(written(line, "x.txt"), Some(run(line).out));
        assert_eq!(written(&format!("{line} --json"), "x.svg"), written(line, "x.json"));
    }
    assert_eq!(written("dial 3", "y.json").unwrap(), "{\"count\":\"104\"}\n");
    assert!(written("queens first 4 --svg", "y.json").unwrap().starts_with("<svg"));
    assert_eq!(written("dial 3", "y.2026").unwrap(), "104\n");
    let books: &str = "housie books 1 --seed s";
    assert_eq!(written(books, "y.csv"), Some(run(&format!("{books} --format csv")).out));
}

#[test]
fn the_ending_of_a_format_that_is_not_written_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (line, ending, advice) in [
        ("knight walk a1 h8", "csv", ".txt or .json or .svg"),
        ("knight tour --svg", "png", ".txt or .json or .svg"),
        ("knight tour", "pdf", ".txt or .json or .svg"),
        ("queens first 4 --json", "tsv", ".txt or .json or .svg"),
        ("queens count 4", "svg", ".txt or .json"),
        ("dial 3", "html", ".txt or .json"),
        ("slide shuffle 3", "jpg", ".txt or .json or .svg"),
        ("housie odds full-house 60", "csv", ".txt or .json"),
        ("housie books 1", "xlsx", ".txt or .json or .svg or .csv or .pdf"),
        ("completions bash", "json", ".txt"),
    ] {
        let line: String = format!("{line} -o answer.{}", ending.to_uppercase());
        let output = command(&line).current_dir(&folder).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(error.contains(&format!("written as .{ending};")), "{error}");
        assert!(error.ends_with(&format!("ends in {advice}\n")), "{error}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_argument_may_be_a_number_from_a_spreadsheet() {
    for line in ["dial 3 1 --mod 7", "knight walk 0,0 2,1 --board 5 --leap 1,2", "queens count 6"] {
        let spelt = |c: char| if c.is_ascii_digit() { format!("{c}E+00") } else { c.into() };
        assert_eq!(run(&line.chars().map(spelt).collect::<String>()).out, run(line).out);
    }
}

#[test]
fn a_puzzle_brings_its_own_goal() {
    let puzzle = r#"{"start":[3,1,2,0,4,5,6,7,8],"goal":[0,1,2,3,4,5,6,7,8]}"#;
    for line in
        ["slide solve - --json", "slide solve - --json --goal first", "slide check - D --json"]
    {
        let answer = run_on(line, puzzle);
        assert_eq!((answer.code, &answer.json()["length"]), (0, &json!(1)), "{line}");
    }
    run_on("slide solve - --goal last", puzzle).assert_refused("--goal differs");
    let each = run_on("slide solve - --each-line", format!("{puzzle}\n312045678\n{puzzle}")).out;
    assert!(
        each.lines().map(|line| line.split(' ').next().unwrap()).eq(["1", "21", "1"]),
        "{each}"
    );
}

#[test]
fn a_tour_is_checked() {
    for format in ["", " --json"] {
        let tour = run(&format!("knight tour --board 6x5 --closed{format}")).out;
        assert_eq!(run_on("knight check -", &tour).out, "valid: a closed tour of the 6x5 board\n");
        assert_eq!(
            run_on("knight check - --board 6", &tour).out,
            "invalid: the tour never visits a6\n"
        );
    }
    let slip = run_on("knight check - --json", "1 4 7 10\n12 9 2 5\n3 6 8 11");
    assert_eq!((slip.code, &slip.json()["valid"]), (1, &json!(false)));
    run_on("knight check -", "a1 c?").assert_refused("line 1, column 4");
}
