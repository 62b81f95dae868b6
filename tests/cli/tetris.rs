use serde_json::{Value, json};

use crate::support::*;

const HUGE: &str = "--well 10x20 --pieces tetromino";

fn decide(folder: &Folder, rules: &str) -> Value {
    let answer = folder
        .gridproof(&format!("tetris decide {rules} --format json --proof proof.json"), "")
        .json();
    let claim = folder.gridproof("verify proof.json", "").answer();
    let start = match &answer["loses_on"] {
        Value::Null => format!("OK: the {} can", answer["winner"].as_str().unwrap()),
        piece => format!("OK: the player loses on exactly piece {piece}:"),
    };
    assert!(claim.starts_with(&start) && !claim.contains("not checked"), "{claim}");
    answer
}

/// The benchmark does the same for every row, the slow ones too.
#[test]
fn known_games() {
    let folder = Folder::new();
    for line in include_str!("../files/tetris.tsv").lines().skip(1) {
        let [well, pieces, goal, deal, preview, top_out, winner, loses_on, _] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        if ["5x7", "4x12", "10x5", "8x6", "8x7"].contains(&well) {
            continue;
        }
        let answer = decide(
            &folder,
            &format!(
                "--well {well} --pieces {pieces} --goal {goal} --deal {deal} --preview {preview} --top-out {top_out}"
            ),
        );
        assert_eq!(
            (&answer["winner"], &answer["loses_on"]),
            (&json!(winner), &json!(loses_on.parse::<u32>().ok())),
            "{line}"
        );
    }
}

#[test]
fn known_games_with_moves_and_hold() {
    let folder = Folder::new();
    for line in include_str!("../files/tetris-moves.tsv").lines().skip(1) {
        let [well, pieces, moves, hold, top_out, winner, loses_on] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let hold = if hold == "yes" { " --hold" } else { "" };
        let answer = decide(
            &folder,
            &format!("--well {well} --pieces {pieces} --moves {moves} --top-out {top_out}{hold}"),
        );
        assert_eq!(
            (&answer["winner"], &answer["loses_on"]),
            (&json!(winner), &json!(loses_on.parse::<u32>().ok())),
            "{line}"
        );
    }
}

#[test]
fn easy_games_in_wide_wells_are_decided() {
    let folder = Folder::new();
    for rules in ["--well 10x6 --pieces O,L", "--well 10x6 --pieces O,I"] {
        assert_eq!(decide(&folder, rules)["winner"], "player");
    }
    assert_eq!(decide(&folder, "--well 9x20 --pieces O")["loses_on"], 41);
}

#[test]
fn pieces_and_start_wells_come_from_files() {
    let named = "Mini pieces\n\nI3\n###\nX:\n##\n\n\n# corner\n#.\n##\n";
    for pieces in [
        &b"###\n\n##\n\n#\n##\n"[..],
        named.as_bytes(),
        &utf16("xxx\r\n\r\nxx\r\n\r\n x\r\nxx"),
        b"1,1,1\n,,\n1,1,0\n,,\n1,0,0\n1,1,0\n",
    ] {
        let run = Folder::new()
            .with("pieces", pieces)
            .gridproof("tetris decide --well 4x3 --pieces-file pieces --format json", "");
        assert!(run.stdout.contains("\"loses_on\":9,"), "{run:?}");
    }
    let square = |pieces: &str| gridproof("tetris decide --well 4x2 --pieces-file -", pieces);
    assert!(square("O\nXX\nXX\n").answer().starts_with("The player wins"));
    assert!(square("O\nOO\nOO\n").stderr.contains("if it is a name, end it with a colon"));
    assert_eq!(square("IIII\n\nTTT\n.T.\n").answer(), square("####\n\n###\n.#.\n").answer());
    square("##\nXX\n").assert_refused("line 2, column 1");
    assert!(gridproof("tetris decide --start -", "#.#\n---\n").stderr.contains("the stack floats"));
    for (start, loses_on) in [("#_#\n", 1), ("...\n#.#\n", 1), ("#..\n", 3)] {
        let folder = Folder::new().with("start", start);
        assert_eq!(decide(&folder, "--well 3x1 --pieces I2 --start start")["loses_on"], loses_on);
    }
}

#[test]
fn letters_are_a_start_wells_cells() {
    for (start, rows) in [
        ("LLL_____SS\n", json!(["###.....##"])),
        ("Opener\nIIIIJJ_OOZ\nabc__defgh\n", json!(["######.###", "###..#####"])),
    ] {
        let run = gridproof(
            "tetris decide --well 10x2 --pieces O --start - --format json --proof -",
            start,
        );
        let proof: Value =
            serde_json::from_str(run.stdout.lines().last().expect(&run.stderr)).unwrap();
        assert_eq!(proof["rules"]["start"], rows);
    }
    let refused = gridproof("tetris decide --start -", "#?\n");
    assert!(refused.code == Some(2) && !refused.stderr.contains("--"), "{refused:?}");
}

#[test]
fn the_tallest_wells_proof_verifies() {
    assert_eq!(decide(&Folder::new(), "--well 2x128 --goal line --preview 1")["winner"], "player");
}

#[test]
fn text_shows_a_line_of_best_play() {
    let expected = "\
The adversary wins: under best play, the player loses on piece 2.

A line of best play; @ is the new piece:

1: O   2: O
|@@.|  |##.|
|@@.|  |##.|
+---+  +---+

Piece 2, O, fits nowhere.
";
    assert_eq!(gridproof("tetris decide --well 3x2 --pieces o", "").answer(), expected);
    assert!(
        gridproof("tetris decide", "")
            .answer()
            .starts_with("The player wins: there is a way to survive for ever.\n")
    );
}

#[test]
fn spoiled_proofs_are_rejected() {
    for rules in [
        "--well 4x3",
        "--well 4x4 --deal bag --preview 1",
        "--well 4x4 --pieces J,L --moves slide",
        "--well 4x5 --pieces J,O,Z --hold --top-out after-clear",
        "--well 4x4 --pieces tetromino --goal line",
        "--well 4x5 --pieces tetromino --goal line",
    ] {
        let folder = Folder::new();
        let player_wins = decide(&folder, rules)["winner"] == "player";
        let text = folder.read("proof.json");
        let proof: Value = serde_json::from_str(&text).unwrap();
        let mut changes = vec![
            ("/winner", json!(if player_wins { "adversary" } else { "player" })),
            ("/loses_on", json!(proof["loses_on"].as_u64().map_or(8, |piece| piece - 1))),
            ("/loses_on", json!(proof["loses_on"].as_u64().map_or(9, |piece| piece + 1))),
            ("/rules/height", json!(if player_wins { 2 } else { 6 })),
            ("/rules/width", json!(5)),
            ("/rules/width", json!(0)),
            ("/rules/preview", json!(8)),
            ("/rules/start", json!(["####"])),
            ("/rules/pieces", json!([{"name": "I", "rows": ["#"]}])),
            ("/mirrors", json!([1, 0, 2, 3, 4, 5, 6])),
        ];
        for side in ["/player", "/adversary"] {
            let Some(choices) = proof.pointer(side).unwrap().as_str() else { continue };
            let spoiled = [
                json!(choices[1..]),
                json!(choices[..choices.len() - 1]),
                json!(format!("{choices}0")),
                json!(format!("F{}", &choices[1..])),
                json!("0".repeat(choices.len())),
                json!(""),
                Value::Null,
            ];
            changes.extend(spoiled.map(|spoiled| (side, spoiled)));
        }
        changes
            .extend((proof["rules"]["goal"] == "line").then(|| ("/rules/goal", json!("survive"))));
        for (pointer, value) in changes {
            let mut spoiled = proof.clone();
            *spoiled.pointer_mut(pointer).unwrap() = value;
            let run = gridproof("verify", spoiled.to_string());
            assert_eq!(run.code, Some(1), "{rules}: {pointer}: {run:?}");
        }
        gridproof("verify", &text[..text.len() - 10]).assert_refused("not a proof");
        assert_eq!(folder.gridproof("verify proof.json --board 4x4", "").code, Some(1));
    }
}

#[test]
fn a_limit_gives_an_honest_stop() {
    let folder = Folder::new();
    for (limit, reason) in [
        ("--max-seconds 0.3", "time"),
        ("--max-memory 1", "memory"),
        ("--max-memory 1 --goal line --well 14x7", "memory"),
    ] {
        let rules = if limit.contains("--well") { "--pieces I,O,T,J,L" } else { HUGE };
        let run = folder.gridproof(
            &format!("tetris decide {rules} {limit} --format json --proof proof.json"),
            "",
        );
        let answer: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(
            (run.code, &answer["winner"], &answer["loses_on"]),
            (Some(3), &json!("undecided"), &Value::Null)
        );
        assert!(answer["reason"].as_str().unwrap().contains(reason));
    }
    assert_eq!(folder.names(), [""; 0]);
    assert!(
        gridproof(&format!("tetris decide {HUGE} --max-seconds 0"), "")
            .stdout
            .contains("The player survives at least 0 pieces")
    );
}

#[test]
fn bad_rules_are_refused() {
    let folder = Folder::new()
        .with("apart", "##\n\n#.#\n")
        .with("corners", "#.\n.#\n")
        .with("stray", "##\n#a#\n")
        .with("long", "#".repeat(17));
    let folder = folder
        .with("wide", "#...\n")
        .with("tall", "#\n".repeat(5))
        .with("full", "###\n")
        .with("empty", "");
    for (rules, message) in [
        ("--well 0x4", "found a well of 0x4"),
        ("--well 17x2", "1 to 16 columns"),
        ("--well 10x26", "1 to 256 cells"),
        ("--pieces S,Q", "unknown piece \"Q\""),
        ("--pieces tetrominos", "did you mean tetromino?"),
        ("--pieces ,", "found 0 pieces"),
        ("--pieces pentomino,pentomino,pentomino,pentomino", "found 72 pieces"),
        ("--moves srs", "tetromino"),
        ("--moves fly", "fly"),
        ("--preview 9", "expected 0 to 8"),
        ("--pieces-file apart", "line 3: the piece \"P2\" is disconnected"),
        ("--pieces-file corners", "disconnected"),
        ("--pieces-file stray", "line 2, column 2"),
        ("--pieces-file long", "from 1 to 16 rows and columns"),
        ("--pieces-file empty", "found no pieces"),
        ("--start wide", "it has 4 columns"),
        ("--start tall", "row 5 from the bottom"),
        ("--start full", "is full"),
        ("--max-seconds -1", "expected seconds"),
        ("--max-seconds nan", "expected seconds"),
        ("--proof same --output same", "named for two results"),
        (&format!("{HUGE} --proof missing/proof.json"), "can't write missing/proof.json"),
    ] {
        folder.gridproof(&format!("tetris decide {rules}"), "").assert_refused(message);
    }
    gridproof("tetris play --seed 1", "").assert_refused("--opponent random");
    gridproof("tetris play", "").assert_refused("needs a terminal");
}

#[test]
fn a_tall_well_is_won_as_a_low_one_is() {
    for game in [
        "--well 8x20 --pieces tetromino --goal line",
        "--well 6x30 --pieces tetromino --goal line --moves slide --top-out after-clear",
        "--well 10x20 --pieces I,J",
    ] {
        let folder = Folder::new();
        let answer =
            folder.gridproof(&format!("tetris decide {game} --proof won.json"), "").answer();
        let claim = folder.gridproof("verify won.json", "").answer();
        let well = game.split(' ').nth(1).unwrap();
        assert!(
            answer.starts_with("The player wins") && claim.contains(&format!("well {well},")),
            "{claim}"
        );
    }
}
