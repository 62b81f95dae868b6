mod harness;
mod sequences;
mod structures;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use harness::{BIG, Random, line, lines, longest_fall, verdict};

use super::deletion::{Proven, ranked_plans, unlike_chunks};
use super::document::Document;
use super::layout::layouts;
use super::removal::Removal;
use super::shrinker::fingerprint;
use super::{shrink_text, size_of_input};
use crate::error::JudgeError::OutOfTime;

fn tree() -> String {
    line(&[100]) + &lines(&Random::new(1).graph(100, 99, 3, 1))
}

fn has_a_hub(text: &str) -> bool {
    let judged = verdict(text, |r| {
        let [n] = r.header()?;
        Some((n, r.graph(n, n - 1, 3, 1)?.iter().any(|next| next.len() >= 4)))
    });
    judged.is_some_and(|(_, fails)| fails)
}

#[test]
fn threads_change_no_step() {
    let steps = |threads| {
        let mut steps = Vec::new();
        let mut note = |text: &str| steps.push(text.to_owned());
        shrink_text(&tree(), threads, &|text| Ok(has_a_hub(text)), &mut note).1.unwrap();
        steps
    };
    assert!(steps(1).len() > 5);
    assert_eq!(steps(1), steps(4));
}

#[test]
fn a_halt_gives_the_best_so_far() {
    let (calls, mut last) = (AtomicUsize::new(0), String::new());
    let is_wanted = |text: &str| {
        if calls.fetch_add(1, Ordering::Relaxed) < 10 {
            Ok(has_a_hub(text))
        } else {
            Err(OutOfTime)
        }
    };
    let (best, ending) = shrink_text(&tree(), 2, &is_wanted, &mut |text| last = text.to_owned());
    assert!(ending.is_err() && has_a_hub(&best) && size_of_input(&best) < size_of_input(&tree()));
    assert_eq!(best, last);
    assert!(calls.into_inner() <= 12);
}

#[test]
fn spacing_is_kept() {
    let shrunk = |text| {
        shrink_text(
            text,
            1,
            &|text| Ok(text.contains('7') && text.contains('9') && text.lines().count() > 1),
            &mut |_| {},
        )
        .0
    };
    assert_eq!(shrunk("5\r\n 1\t7\t8\t9\t3 \r\n"), "2\r\n 7\t9 \r\n");
    assert_eq!(shrunk("4\n7\n9\n8\n8"), "7\n9");
}

#[test]
fn a_long_input_takes_few_calls() {
    let (input, calls) =
        (line(&[200_000]) + &line(&Random::new(1).row(200_000, 1..=BIG)), AtomicUsize::new(0));
    let is_wanted = |text: &str| {
        calls.fetch_add(1, Ordering::Relaxed);
        let judged = verdict(text, |r| {
            r.header().and_then(|[n]| Some((n, longest_fall(&r.row(n, 1..=BIG)?) >= 3)))
        });
        Ok(judged.is_some_and(|(_, fails)| fails))
    };
    assert_eq!(shrink_text(&input, 1, &is_wanted, &mut |_| {}).0, "3\n3 2 1\n");
    assert!(calls.into_inner() < 200);
}

#[test]
fn isolated_vertices_add_no_candidates_and_lose_none() {
    let mut compared = 0;
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let edges: Vec<_> = (0..3).map(|_| random.row(2, 1..=200)).collect();
        let document = Document::new(&(line(&[200, 3]) + &lines(&edges)));
        let layouts = layouts(&document);
        let kept: Vec<_> = (0..200).filter(|_| random.roll(0..=9) > 0).collect();
        for (layout, plan) in ranked_plans(&document, &layouts, &Proven::new()) {
            let removal = Removal { document: &document, layout, plan: &plan };
            let Some(named) = removal.only_named_items().filter(|_| plan.length == 200) else {
                continue;
            };
            let size = random.roll(1..=8) as usize;
            let [few, all] = [Some(&named[..]), None].map(|named| {
                unlike_chunks(&kept, size, named)
                    .map(|chunk| [&kept[..chunk.start], &kept[chunk.end..]].concat())
                    .map(|rest| removal.keeping(&rest).text())
                    .collect::<Vec<_>>()
            });
            assert!(few.len() <= 2 * named.len() + 2);
            assert_eq!(BTreeSet::from_iter(few), BTreeSet::from_iter(all));
            compared += 1;
        }
    }
    assert!(compared >= 20);
}

#[test]
fn any_text_only_gets_smaller() {
    let words = [
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "3",
        "4",
        "-1",
        "007",
        "ab",
        "#.#",
        "é",
        "-",
        "",
        "\r",
        "1.5",
        "9223372036854775807",
        "-9223372036854775808",
    ];
    for seed in 0..60 {
        let (mut random, mut input) = (Random::new(seed), String::new());
        let kinds = if seed % 2 == 0 { 7 } else { words.len() as i64 - 1 };
        for _ in 0..random.roll(0..=24) {
            input += words[random.roll(0..=kinds) as usize];
            input += [" ", " ", "\n", "\n", ""][random.roll(0..=3 + kinds / 10) as usize];
        }
        let is_wanted = |text: &str| fingerprint(text).is_multiple_of(2 + seed % 40);
        let mut last = input.clone();
        let (best, _) = shrink_text(&input, 1, &|text| Ok(is_wanted(text)), &mut |text| {
            assert!(is_wanted(text) && size_of_input(text) < size_of_input(&last));
            last = text.to_owned();
        });
        assert_eq!(best, last);
    }
}
