//! The table of requests, through the program. Python's and the page's tests put the same table to theirs.

use serde_json::Value;

use crate::support::*;

/// The answer in the table's words, or the error.
fn ask(request: &Value) -> Result<String, String> {
    let job = request["job"].as_str().unwrap();
    let mut command = command(match job {
        "count" | "tile" | "sample" => "domino",
        "decide" | "clear" => "tetris",
        "window" => "spiral",
        _ => "",
    });
    command.args([job, "--format", "json"]);
    let mut input = "";
    for (name, value) in request.as_object().unwrap() {
        let flag = format!("--{}", name.replace('_', "-"));
        match (name.as_str(), value) {
            ("job" | "answer" | "error", _) => continue,
            ("field" | "proof", Value::String(text)) => {
                input = text;
                command.arg("-")
            }
            ("side", side) => command.arg(side.to_string()),
            (_, Value::Bool(true)) => command.arg(flag),
            (_, Value::Bool(false)) => command.arg(format!("--no-{name}")),
            (_, Value::Array(sides)) => command.arg(format!("{flag}={}x{}", sides[0], sides[1])),
            (_, Value::String(text)) => command.arg(format!("{flag}={text}")),
            (_, number) => command.arg(format!("{flag}={number}")),
        };
    }
    let run = run(&mut command, input);
    if run.code == Some(2) {
        return Err(run.stderr);
    }
    let answer: Value = serde_json::from_str(&run.stdout).unwrap();
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let joined = |list: &Value, each: &dyn Fn(&Value) -> String, between| {
        Vec::from_iter(list.as_array().unwrap().iter().map(each)).join(between)
    };
    Ok(match job {
        "count" => text(&answer["count"]),
        "tile" | "sample" => joined(&answer["tiling"], &text, "/"),
        "decide" => {
            format!("{} {}", text(&answer["winner"]), answer["loses_on"]).replace(" null", "")
        }
        "clear" => format!("{} of {}", answer["cleared"], answer["queues"]),
        "window" => joined(&answer["rows"], &|row| joined(row, &text, " "), "/"),
        _ => (if answer["valid"] == true { "valid" } else { "wrong" }).to_owned(),
    })
}

#[test]
fn each_request_has_its_answer() {
    for line in include_str!("../files/requests.jsonl").lines() {
        let request: Value = serde_json::from_str(line).unwrap();
        match (ask(&request), request["error"].as_str()) {
            (Err(error), Some(expected)) => assert!(error.contains(expected), "{line}: {error}"),
            (got, _) => assert_eq!(
                got.as_deref().ok(),
                Some(request["answer"].as_str().unwrap_or("an error")),
                "{line}: {got:?}"
            ),
        }
    }
}
