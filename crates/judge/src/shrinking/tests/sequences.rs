//! Arrays, strings, queries and test cases.

use super::harness::{BIG, Random, Reader, check, line, lines, longest_fall, need};

fn array(random: &mut Random, n: i64) -> String {
    line(&[n]) + &line(&random.row(n, 1..=BIG))
}

fn read_array(reader: &mut Reader) -> Option<Vec<i64>> {
    let [n] = reader.header()?;
    reader.row(n, 1..=BIG)
}

#[test]
fn array_with_its_length() {
    check(4, |d| array(d, 300), |r| read_array(r).map(|a| (a.len() as i64, longest_fall(&a) >= 4)));
    check(
        4,
        |d| array(d, 300).replace(' ', "\n"),
        |r| {
            let [n] = r.header()?;
            Some((n, longest_fall(&r.rows(n, 1, 1..=BIG)?.concat()) >= 4))
        },
    );
    check(
        4,
        |d| array(d, 300).replacen('\n', " ", 1),
        |r| {
            let a = r.numbers()?;
            need(*a.first()? == a.len() as i64 - 1).map(|()| (a[0], longest_fall(&a[1..]) >= 4))
        },
    );
}

#[test]
fn sum_that_overflows() {
    check(
        5,
        |d| array(d, 300),
        |r| read_array(r).map(|a| (a.len() as i64, a.iter().sum::<i64>() >= 1 << 32)),
    );
}

#[test]
fn parallel_arrays_and_two_lengths() {
    check(
        3,
        |d| line(&[200]) + &lines(&d.rows(3, 200, 1..=50)),
        |r| {
            let [n] = r.header()?;
            let a = r.rows(3, n, 1..=50)?;
            Some((
                n,
                (0..n as usize).filter(|&i| a[0][i] > a[1][i] && a[1][i] > a[2][i]).count() >= 3,
            ))
        },
    );
    for m in [150, 200] {
        check(
            5,
            |d| line(&[200, m]) + &line(&d.row(200, 1..=BIG)) + &line(&d.row(m, 1..=BIG)),
            |r| {
                let [n, m] = r.header()?;
                Some((
                    n + m,
                    (longest_fall(&r.row(n, 1..=BIG)?) >= 3)
                        & (longest_fall(&r.row(m, 1..=BIG)?) >= 2),
                ))
            },
        );
    }
}

#[test]
fn window_no_longer_than_the_array() {
    check(
        4,
        |d| line(&[300, d.roll(100..=290)]) + &line(&d.row(300, 1..=1000)),
        |r| {
            let [n, k] = r.header()?;
            let a = r.row(n, 1..=1000)?;
            need(k <= n).map(|()| (n, k < n && a.windows(k as usize).any(|w| longest_fall(w) >= 3)))
        },
    );
}

#[test]
fn strings() {
    let fails = |s: &str| s.contains("aba") && s.contains("cc");
    check(
        5,
        |d| line(&[300]) + &d.letters(300, "abc"),
        |r| {
            let [n] = r.header()?;
            Some((n, fails(r.letters(n, "abc")?)))
        },
    );
    check(5, |d| d.letters(300, "abc"), |r| r.line().map(|s| (s.len() as i64, fails(s))));
    check(
        4,
        |d| line(&[300]) + &d.letters(300, "01") + &d.letters(300, "01"),
        |r| {
            let [n] = r.header()?;
            Some((n, r.letters(n, "01")?.contains("1001") & r.letters(n, "01")?.contains("11")))
        },
    );
}

#[test]
fn intervals() {
    check(
        3,
        |d| line(&[200]) + &lines(&d.ranges(200, 0..=200)),
        |r| {
            let [n] = r.header()?;
            let mut a = r.rows(n, 2, 0..=BIG)?;
            need(a.iter().all(|pair| pair.is_sorted()))?;
            a.sort();
            Some((n, longest_fall(&a.iter().map(|pair| pair[1]).collect::<Vec<_>>()) >= 3))
        },
    );
}

#[test]
fn range_queries() {
    for base in [0, 1] {
        let generate = |d: &mut Random| {
            array(d, 200) + &line(&[100]) + &lines(&d.ranges(100, base..=199 + base))
        };
        check(5, generate, |r| {
            let a = read_array(r)?;
            let ([q], n) = (r.header()?, a.len() as i64);
            let queries = r.rows(q, 2, base..=n - 1 + base)?;
            need(queries.iter().all(|pair| pair.is_sorted()))?;
            let fails = |q: &Vec<i64>| {
                q[0] > base
                    && longest_fall(&a[(q[0] - base) as usize..=(q[1] - base) as usize]) >= 3
            };
            Some((n + q, queries.iter().any(fails)))
        });
    }
}

#[test]
fn updates_and_queries() {
    let generate = |d: &mut Random| {
        let operation = |range: Vec<i64>| match d.roll(1..=2) {
            1 => line(&[1, range[0], d.roll(1..=BIG)]),
            _ => line(&[2, range[0], range[1]]),
        };
        let operations: String =
            Random::new(7).ranges(150, 1..=200).into_iter().map(operation).collect();
        line(&[200, 150]) + &line(&d.row(200, 1..=BIG)) + &operations
    };
    check(5, generate, |r| {
        let [n, q] = r.header()?;
        r.row(n, 1..=BIG)?;
        let (mut updated, mut fails) = (Vec::new(), false);
        for o in r.rows(q, 3, 1..=BIG)? {
            need(o[1] <= n && (o[0] == 1 || (o[0] == 2 && (o[1]..=n).contains(&o[2]))))?;
            updated.extend((o[0] == 1).then_some(o[1]));
            fails |= o[0] == 2 && updated.iter().any(|&at| o[1] < at && at < o[2]);
        }
        Some((n + q, fails))
    });
}

#[test]
fn permutations() {
    let read = |r: &mut Reader, base| {
        let [n] = r.header()?;
        r.row(n, base..=base + n - 1).filter(|p| (base..base + n).all(|x| p.contains(&x)))
    };
    for base in [0, 1] {
        let generate = |d: &mut Random| line(&[200]) + &line(&d.permutation(200, base));
        check(4, generate, |r| read(r, base).map(|p| (p.len() as i64, longest_fall(&p) >= 4)));
        check(5, generate, |r| {
            let p = read(r, base)?;
            let cycle = |&x: &i64| {
                std::iter::successors(Some(x), |&y| {
                    Some(p[(y - base) as usize]).filter(|&y| y != x)
                })
                .count()
            };
            Some((p.len() as i64, p.iter().map(cycle).any(|length| length >= 5)))
        });
    }
}

#[test]
fn sorted_distinct_array() {
    let generate = |d: &mut Random| {
        line(&[300]) + &line(&(0..300).map(|i| 10 * i + d.roll(1..=9)).collect::<Vec<_>>())
    };
    check(3, generate, |r| {
        let a = read_array(r).filter(|a| a.is_sorted_by(|a, b| a < b))?;
        Some((a.len() as i64, a.windows(3).any(|w| w[1] - w[0] == w[2] - w[1])))
    });
}

#[test]
fn several_cases() {
    let cases = |d: &mut Random| -> String {
        d.row(30, 1..=20).into_iter().map(|n| line(&[n]) + &lines(&d.rows(n, 2, 1..=99))).collect()
    };
    // The second fault is state that one case leaves for the next.
    for (least, cases_needed) in [(3, 1), (6, 2)] {
        let judge = |r: &mut Reader, count: Option<i64>, last: Option<&str>| {
            let (mut size, mut bad, mut read) = (0, 0, 0);
            while count.map_or(r.0.peek().copied() != last, |count| read < count) {
                let [n] = r.header()?;
                let firsts: Vec<_> = r.rows(n, 2, 1..=99)?.iter().map(|pair| pair[0]).collect();
                (size, read, bad) =
                    (size + n, read + 1, bad + i64::from(longest_fall(&firsts) >= 3));
            }
            need(last.is_none() || r.0.next() == last).map(|()| (size, bad >= cases_needed))
        };
        check(
            least,
            |d| line(&[30]) + &cases(d),
            |r| r.header().and_then(|[t]| judge(r, Some(t), None)),
        );
        check(least, |d| cases(d) + "0\n", |r| judge(r, None, Some("0\n")));
        check(least, cases, |r| judge(r, None, None));
    }
}

#[test]
fn even_length_and_balanced_brackets() {
    check(
        6,
        |d| line(&[150]) + &line(&d.row(300, 1..=BIG)),
        |r| {
            let [n] = r.header()?;
            Some((2 * n, longest_fall(&r.row(2 * n, 1..=BIG)?) >= 5))
        },
    );
    let generate = |d: &mut Random| {
        let mut brackets = String::new();
        (0..150).for_each(|pairs| brackets.insert_str(d.roll(0..=2 * pairs) as usize, "()"));
        line(&[300]) + &brackets + "\n"
    };
    check(6, generate, |r| {
        let [n] = r.header()?;
        let steps = r.letters(n, "()")?.chars().map(|c| if c == '(' { 1 } else { -1 });
        let depths: Vec<i64> = steps
            .scan(0, |depth, step| Some(*depth + step).inspect(|&next| *depth = next))
            .collect();
        need(depths.iter().all(|&depth| depth >= 0) && depths.ends_with(&[0]))
            .map(|()| (n, depths.contains(&3)))
    });
}

#[test]
fn greedy_knapsack() {
    check(
        2,
        |d| line(&[100, 500]) + &lines(&d.rows(100, 2, 1..=100)),
        |r| {
            let [n, capacity] = r.header().filter(|header| header[1] <= 1000)?;
            let mut items = r.rows(n, 2, 1..=100)?;
            let mut best = vec![0; capacity as usize + 1];
            for item in &items {
                for room in (item[0] as usize..best.len()).rev() {
                    best[room] = best[room].max(best[room - item[0] as usize] + item[1]);
                }
            }
            items.sort_by(|a, b| (b[1] * a[0]).cmp(&(a[1] * b[0])));
            let take = |(room, value), item: &Vec<i64>| {
                if item[0] <= room { (room - item[0], value + item[1]) } else { (room, value) }
            };
            Some((n, items.iter().fold((capacity, 0), take).1 != best[capacity as usize]))
        },
    );
}
