//! `stagewise housie`, from printing to the audit.

use crate::command::{command, run, run_on};
use serde_json::{Value, json};

fn list(numbers: &Value) -> String {
    numbers.to_string().trim_matches(['[', ']']).into()
}

#[test]
fn printed_books_pass_the_check_and_reprint() {
    for format in ["--json", "--format csv", "--format text"] {
        let printed = run(&format!("housie books 3 --seed s --title Fair {format}")).out;
        let checked = run_on("housie check - --json", &printed);
        assert_eq!(
            (checked.code, &checked.json()["valid"], &checked.json()["tickets"]),
            (0, &json!(true), &json!(18))
        );
    }
    let ticket = run("housie books 3 --from 3 --seed s --json").json()["tickets"][4].take();
    let id = ticket["id"].as_str().unwrap();
    assert_eq!(run(&format!("housie reprint {id} --seed s --json")).json(), ticket);
    run(&format!("housie reprint {id}")).assert_refused("--seed");

    let damaged = run_on("housie check -", run("housie books 1 --seed s").out.replace("90", "89"));
    assert!(damaged.code == 1 && damaged.out.contains("90 is on no ticket"));
    run("housie books 0 --seed s").assert_refused("from 1 to 10000000");
    run("housie books 1 --format pdf --title ₹").assert_refused("'₹'");
}

#[test]
fn a_night_is_called_claimed_and_audited() {
    let folder = tempfile::tempdir().unwrap();
    let here = |line: &str| {
        let output =
            command(&format!("housie {line} --json")).current_dir(&folder).output().unwrap();
        (
            output.status.code().unwrap(),
            serde_json::from_slice::<Value>(&output.stdout).unwrap_or_default(),
        )
    };
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    assert_eq!(here("call night --new -o sub/../night").0, 2);
    let (_, started) = here("call night --new");
    assert_eq!(
        (&started["secret"], here("call night --new").0, here("call night -o night").0),
        (&Value::Null, 2, 2)
    );
    let win = loop {
        assert_eq!(here("call night").0, 0);
        if let (0, win) = here("claim early-five --books 30 --game night --seed s") {
            break win;
        }
    };
    let claim = format!(
        "claim early-five --ticket {} --game night --seed s",
        win["winners"][0].as_str().unwrap()
    );
    assert_eq!((&here(&claim).1["call"], &here(&claim).1["late_by"]), (&win["call"], &json!(0)));
    here("call night");
    assert_eq!(
        (&here(&claim).1["late_by"], here(&claim.replace("early-five", "full-house")).0),
        (&json!(1), 1)
    );

    let (_, ended) = here("call night --reveal");
    let (commitment, secret) =
        (started["commitment"].as_str().unwrap(), ended["secret"].as_str().unwrap());
    let audit = |secret: &str| {
        here(&format!(
            "audit --commitment {commitment} --secret {secret} --calls {}",
            list(&ended["calls"])
        ))
        .0
    };
    assert_eq!((audit(secret), audit(commitment), here("call night").0), (0, 1, 2));
}

#[test]
fn a_kill_at_any_moment_loses_no_call() {
    let folder = tempfile::tempdir().unwrap();
    let start = |line: &str| command(line).current_dir(&folder).spawn().unwrap();
    start("housie call night --new").wait().unwrap();
    let mut heard = Vec::new();
    for delay in 0..60 {
        let mut child = start("housie call night --json");
        std::thread::sleep(std::time::Duration::from_micros(delay * delay * 3));
        child.kill().unwrap();
        heard.extend(serde_json::from_slice::<Value>(&child.wait_with_output().unwrap().stdout));
    }
    let shown: Value = serde_json::from_slice(
        &start("housie call night --show --json").wait_with_output().unwrap().stdout,
    )
    .unwrap();
    assert!(heard.is_sorted_by(|a, b| a["call"].as_u64() < b["call"].as_u64()));
    assert!(
        heard
            .iter()
            .all(|call| shown["calls"][call["call"].as_u64().unwrap() as usize - 1]
                == call["number"])
    );
}

#[test]
fn claims_name_what_is_needed_and_heed_the_seed_and_the_sales() {
    let ticket = run("housie books 2 --from 2 --seed s --json").json()["tickets"][0].take();
    let (id, fingerprint) =
        (ticket["id"].as_str().unwrap(), ticket["fingerprint"].as_str().unwrap());
    let top: Vec<&Value> =
        ticket["rows"][0].as_array().unwrap().iter().filter(|&n| n != 0).collect();
    let (four, five) = (list(&json!(top[..4])), list(&json!(top)));

    let early = format!("housie claim top-line --ticket {id} --calls {four} --seed s");
    assert!(run(&early).out.ends_with(&format!(
        "{fingerprint}\ninvalid: top-line is not complete; it needs {}\n",
        top[4]
    )));
    let fields = run(&format!("{early} --json --fingerprint {fingerprint}")).json();
    assert_eq!(
        (fields["uncalled"].as_array().unwrap().len(), &fields["needed"]),
        (11, &json!([top[4]]))
    );
    assert!(!run(&format!("{early}x")).out.contains(fingerprint));
    run(&format!("{early}x --fingerprint {fingerprint}")).assert_refused("the tickets have");

    let waiting = run(&format!("housie waiting top-line --books 3 --calls {four} --seed s --json"));
    assert_eq!(waiting.json()["waiting"], json!([{"id": id, "numbers": [top[4]]}]));

    let claim =
        |who: &str| run(&format!("housie claim top-line {who} --calls {five} --seed s --json"));
    assert_eq!(claim("--sold 2-3").json()["winners"], json!([id]));
    assert_eq!(claim("--books 3 --sold 1,3").json()["winners"], json!([]));
    assert_eq!([1, 2].map(|sold| claim(&format!("--ticket {id} --sold {sold}")).code), [1, 0]);
    claim("--books 3 --sold 2-4").assert_refused("book 4 is out of range");
}
