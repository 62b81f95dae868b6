use serde_json::json;

use crate::support::*;

fn spiral(arguments: &str) -> String {
    gridproof(&format!("spiral {arguments}"), "").answer()
}

fn numbers(line: &str) -> Vec<u64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn noip_2014() {
    assert_eq!(spiral("at 4 3 3"), "14\n");
}

#[test]
fn e_olymp_85() {
    assert_eq!(spiral("at 5 2 2 --heading east --turn right"), "23\n");
}

#[test]
fn project_euler_28() {
    let rows: Vec<_> = spiral("window 1001 --outward").lines().map(numbers).collect();
    let sum: u64 = rows.iter().enumerate().map(|(index, row)| row[index] + row[1000 - index]).sum();
    assert_eq!(sum - rows[500][500], 669_171_001);
}

#[test]
fn project_euler_58() {
    assert_eq!(spiral("window 7 --outward --heading west --y 7..7"), "37 36 35 34 33 32 31\n");
}

#[test]
fn advent_of_code_2017_day_3() {
    for side in [33, 4_294_967_295u64] {
        let cell = numbers(&spiral(&format!("find {side} 1024 --outward")));
        assert_eq!(cell.iter().map(|line| line.abs_diff(side / 2 + 1)).sum::<u64>(), 31);
    }
}

#[test]
fn options_and_json() {
    assert_eq!(spiral("window 5 --heading NORTH --x 2..4 --y 2..3"), "18 25 22\n17 24 23\n");
    assert_eq!(spiral("window 2 --turn left"), "4 3\n1 2\n");
    assert_eq!(
        gridproof("spiral find 4 14 --format json", "").json(),
        json!({"x": 3, "y": 3, "value": 14})
    );
}
