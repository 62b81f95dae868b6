use serde_json::{Value, json};

use crate::support::*;

/// A proof of a tiling, from its rows.
fn tiling(rows: &[&str]) -> String {
    let dominoes = rows.concat().matches(['<', '^']).count();
    json!({"format": "gridproof.domino/1", "dominoes": dominoes, "uncovered": 0, "tiling": rows, "obstruction": null}).to_string()
}

fn heights(rows: &[&str]) -> Value {
    gridproof("domino heights --format json", tiling(rows)).json()["heights"].take()
}

#[test]
fn draw_gives_back_what_tile_gave() {
    for region in ["--board 8x8 --cut 1,1 --cut 8,8", "--aztec 3", "--board 0x2"] {
        let tile =
            |format| gridproof(&format!("domino tile {region} --format {format}"), "").answer();
        for format in ["text", "json", "svg", "tikz"] {
            assert_eq!(
                gridproof(&format!("domino draw --format {format}"), tile("json")).answer(),
                tile(format)
            );
        }
    }
}

#[test]
fn one_of_a_batch_is_read_however_it_was_saved() {
    let batch =
        gridproof("domino sample --aztec 4 --seed 1 --samples 3 --format json", "").answer();
    let proofs =
        Vec::from_iter(batch.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let pretty =
        String::from_iter(proofs.iter().map(|proof| format!("{proof:#}\n"))).replace('\n', "\r\n");
    for file in
        [batch.clone().into_bytes(), format!("\u{FEFF}\n{pretty}").into_bytes(), utf16(&pretty)]
    {
        let folder = Folder::new().with("saved", file);
        for (proof, index) in proofs.iter().zip(1..) {
            assert_eq!(
                &folder
                    .gridproof(&format!("domino draw saved --index {index} --format json"), "")
                    .json(),
                proof
            );
        }
        folder
            .gridproof("domino heights saved --index 4", "")
            .assert_refused("found 3 tilings, too few for --index");
        folder.gridproof("domino draw saved -o saved", "").assert_refused("is an input");
    }
    let first = gridproof("domino draw --format json", &batch);
    assert!(
        batch.starts_with(&first.stdout) && first.stderr.contains("the first of several"),
        "{first:?}"
    );

    let cut_off = &batch[..batch.len() - 30];
    gridproof("domino draw --index 2", cut_off).answer();
    gridproof("domino draw --index 3", cut_off).assert_refused("tiling 3: EOF while parsing");
    gridproof("domino draw --index 0", &batch).assert_refused("--index");
}

#[test]
fn a_damaged_file_is_never_drawn() {
    let sound = gridproof("domino tile --format json", "###\n").answer();
    for (file, message) in [
        (String::new(), "found nothing"),
        ("Tiled with 1 domino.\n<>\n".to_owned(), "--format json"),
        (r#"{"count": "2"}"#.to_owned(), "no key \"format\""),
        (sound.replace("domino/1", "tetris/1"), "found the format"),
        (sound.replace("x.x", "..x"), "not marked"),
        (sound.replace("\"dominoes\":1", "\"dominoes\":2"), "\"dominoes\" is 2"),
        (sound.clone() + "]", "line 2"),
        (tiling(&["<>", "<<"]), "no other half"),
        (tiling(&["<>", "<><>"]), "row 2"),
        (tiling(&["##"]).replace("\"uncovered\":0", "\"uncovered\":2"), "no obstruction"),
    ] {
        for command in ["domino draw --format svg", "domino heights"] {
            let run = gridproof(command, &file);
            run.assert_refused(message);
            assert_eq!(run.stdout, "");
        }
    }
}

#[test]
fn heights_follow_the_rule() {
    assert_eq!(heights(&["<>", "<>"]), json!([[0, -1, 0], [1, 2, 1], [0, -1, 0]]));
    assert_eq!(heights(&["^^", "vv"]), json!([[0, -1, 0], [1, -2, 1], [0, -1, 0]]));
    // Parts that share a corner share its height; others start again.
    assert_eq!(heights(&["<>..", "..<>"])[2], json!([null, null, 0, -1, 0]));
    assert_eq!(heights(&["<>.<>"]), json!([[0, -1, 0, 0, 1, 0], [1, 2, 1, -1, -2, -1]]));
    assert_eq!(heights(&["<><>", "^..^", "v<>v"])[2], json!([0, 3, 4, 3, 0]));
    assert_eq!(heights(&[]), json!([[null]]));
    assert_eq!(
        gridproof("domino heights", tiling(&[".<>"])).answer(),
        " .  0  1  0\n . -1 -2 -1\n"
    );
}

#[test]
fn where_heights_fail_is_named() {
    let bare = gridproof("domino tile --format json", "##.#\n").answer();
    gridproof("domino heights", bare).assert_refused("row 1, column 4: found an uncovered cell");
    for (rows, message) in [
        (&["<>^", "^.v", "v<>"][..], "row 2, column 2: found a hole of 1 dark and 0 light"),
        // The first hole is balanced.
        (
            &["<><>..^..", "^..^<>v..", "v<>v.^.<>", ".....v^..", "......v.."],
            "row 3, column 7: found a hole of 1 dark",
        ),
    ] {
        gridproof("domino heights", tiling(rows)).assert_refused(message);
    }
}
