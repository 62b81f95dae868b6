//! Grids, trees and graphs.

use super::harness::{
    BIG, Random, check, check_within, distances, line, lines, longest_fall, need,
};

#[test]
fn grid_of_letters_with_one_start_and_one_end() {
    for (height, width) in [(20, 30), (25, 25)] {
        let generate = |d: &mut Random| {
            let mut grid: String = (0..height).map(|_| d.letters(width, "..#")).collect();
            for (rows, mark) in [(0..=9, "S"), (10..=19, "E")] {
                let at = (d.roll(rows) * (width + 1) + d.roll(0..=width - 1)) as usize;
                grid.replace_range(at..=at, mark);
            }
            line(&[height, width]) + &grid
        };
        // The fault shows when a shortest path must go round a wall. The least grid has size 5, but a winding path
        // can need every row and column of a larger one, and no move redraws it.
        check_within(5..=10, generate, |r| {
            let [height, width] = r.header()?;
            let cells =
                (0..height).map(|_| r.letters(width, ".#SE")).collect::<Option<String>>()?;
            need(cells.matches('S').count() == 1 && cells.matches('E').count() == 1)?;
            let (start, end, w) = (cells.find('S')?, cells.find('E')?, width as usize);
            let apart = |a: usize, b: usize| (a / w).abs_diff(b / w) + (a % w).abs_diff(b % w);
            let is_open = |a, b| {
                cells.as_bytes().get(b).is_some_and(|&cell| cell != b'#') && apart(a, b) == 1
            };
            let steps = |a: usize| {
                [a + 1, a + w, a.wrapping_sub(1), a.wrapping_sub(w)]
                    .into_iter()
                    .filter(|&b| is_open(a, b))
                    .collect()
            };
            let graph: Vec<_> = (0..cells.len()).map(steps).collect();
            Some((height + width, distances(&graph, start)[end] > apart(start, end) as i64))
        });
    }
}

#[test]
fn grids_of_numbers() {
    let has_peak = |a: &[Vec<i64>]| {
        a.windows(3).any(|r| {
            (2..r[0].len()).any(|j| {
                [r[0][j - 1], r[2][j - 1], r[1][j - 2], r[1][j]]
                    .iter()
                    .all(|&x| x + 30 < r[1][j - 1])
            })
        })
    };
    check(
        6,
        |d| line(&[20, 25]) + &lines(&d.rows(20, 25, 0..=99)),
        |r| {
            let [height, width] = r.header()?;
            Some((height + width, has_peak(&r.rows(height, width, 0..=99)?)))
        },
    );
    check(
        3,
        |d| line(&[25]) + &lines(&d.rows(25, 25, 0..=99)),
        |r| {
            let [n] = r.header()?;
            Some((n, has_peak(&r.rows(n, n, 0..=99)?)))
        },
    );
}

#[test]
fn adjacency_matrix() {
    let generate = |d: &mut Random| {
        let mut matrix = vec![vec![0; 30]; 30];
        for edge in d.graph(30, 50, 2, 0) {
            let (u, v) = (edge[0] as usize, edge[1] as usize);
            (matrix[u][v], matrix[v][u]) = (1, 1);
        }
        line(&[30]) + &lines(&matrix)
    };
    check(4, generate, |r| {
        let [n] = r.header()?;
        let a = r.rows(n, n, 0..=1)?;
        need((0..a.len()).all(|u| a[u][u] == 0 && (0..u).all(|v| a[u][v] == a[v][u])))?;
        let graph: Vec<_> =
            a.iter().map(|row| (0..a.len()).filter(|&v| row[v] == 1).collect()).collect();
        Some((n, distances(&graph, 0).contains(&3)))
    });
}

#[test]
fn trees_as_edges() {
    for (base, width) in [(0, 2), (1, 2), (1, 3)] {
        check(
            6,
            |d| line(&[200]) + &lines(&d.graph(200, 199, width, base)),
            |r| {
                let [n] = r.header()?;
                let tree = r.graph(n, n - 1, width, base)?;
                Some((n, tree.iter().filter(|next| next.len() >= 3).count() >= 2))
            },
        );
    }
    for most in [3, BIG] {
        check(
            4,
            |d| line(&[200]) + &line(&d.row(200, 1..=most)) + &lines(&d.graph(200, 199, 2, 1)),
            |r| {
                let [n] = r.header()?;
                let (weights, tree) = (r.row(n, 1..=most)?, r.graph(n, n - 1, 2, 1)?);
                Some((
                    n,
                    (0..tree.len())
                        .any(|u| tree[u].iter().filter(|&&v| weights[v] < weights[u]).count() >= 3),
                ))
            },
        );
    }
}

#[test]
fn trees_as_parents() {
    for base in [0, 1] {
        let generate = |d: &mut Random| {
            line(&[200]) + &line(&(0..199).map(|v| base + d.roll(0..=v)).collect::<Vec<_>>())
        };
        check(5, generate, |r| {
            let ([n], mut depths) = (r.header()?, vec![0]);
            for parent in r.row(n - 1, base..=n)? {
                depths.push(depths.get((parent - base) as usize)? + 1);
            }
            Some((n, depths.iter().filter(|&&depth| depth == 3).count() >= 2))
        });
    }
}

#[test]
fn connected_graphs() {
    for (base, m) in [(0, 300), (1, 300), (1, 100)] {
        check(
            4,
            |d| line(&[100, m]) + &lines(&d.graph(100, m, 3, base)),
            |r| {
                let [n, m] = r.header()?;
                let graph = r.graph(n, m, 3, base)?;
                Some((m, m >= n && graph.iter().any(|next| next.len() >= 3)))
            },
        );
    }
}

#[test]
fn graphs_with_a_source_and_a_target() {
    let is_far = |graph: &[Vec<usize>], ends: &[i64]| {
        Some(*distances(graph, ends[0] as usize - 1).get(ends[1] as usize - 1)? >= 3)
    };
    let graph = |d: &mut Random| lines(&d.graph(100, 200, 2, 1));
    check(
        4,
        |d| line(&[100, 200, d.roll(1..=100), d.roll(1..=100)]) + &graph(d),
        |r| {
            let [n, m, source, target] = r.header().filter(|h| h[2] <= h[0])?;
            Some((n, is_far(&r.graph(n, m, 2, 1)?, &[source, target])?))
        },
    );
    check(
        4,
        |d| line(&[100, 200]) + &graph(d) + &line(&d.row(2, 1..=100)),
        |r| {
            let [n, m] = r.header()?;
            Some((n, is_far(&r.graph(n, m, 2, 1)?, &r.row(2, 1..=n)?)?))
        },
    );
    check(
        5,
        |d| line(&[100, 200, 50]) + &graph(d) + &lines(&d.rows(50, 2, 1..=100)),
        |r| {
            let [n, m, q] = r.header()?;
            let graph = r.graph(n, m, 2, 1)?;
            Some((
                n + q,
                r.rows(q, 2, 1..=n)?.iter().any(|ends| is_far(&graph, ends) == Some(true)),
            ))
        },
    );
}

#[test]
fn directed_graph_in_pieces() {
    check(
        6,
        |d| line(&[300, 400]) + &lines(&d.rows(400, 2, 1..=300)),
        |r| {
            let [n, m] = r.header().filter(|header| header[0] <= 300)?;
            let mut graph = vec![Vec::new(); n as usize];
            r.rows(m, 2, 1..=n)?
                .iter()
                .for_each(|edge| graph[edge[0] as usize - 1].push(edge[1] as usize - 1));
            Some((n + m - 1, (0..graph.len()).any(|start| distances(&graph, start).contains(&3))))
        },
    );
}

#[test]
fn cases_of_trees_with_queries() {
    let case = |d: &mut Random, n, q| {
        line(&[n]) + &lines(&d.graph(n, n - 1, 2, 1)) + &line(&[q]) + &lines(&d.rows(q, 2, 1..=n))
    };
    let generate = |d: &mut Random| {
        line(&[12])
            + &d.rows(12, 2, 2..=30)
                .iter()
                .map(|sizes| case(d, sizes[0], sizes[1]))
                .collect::<String>()
    };
    check(6, generate, |r| {
        let ([t], mut size, mut fails) = (r.header()?, 0, false);
        for _ in 0..t {
            let [n] = r.header()?;
            let (tree, [q]) = (r.graph(n, n - 1, 2, 1)?, r.header()?);
            size += n + q;
            fails |= r
                .rows(q, 2, 1..=n)?
                .iter()
                .any(|ends| distances(&tree, ends[0] as usize - 1)[ends[1] as usize - 1] == 4);
        }
        Some((size, fails))
    });
}

#[test]
fn adjacency_lists() {
    let generate = |d: &mut Random| {
        line(&[100])
            + &d.row(100, 0..=5)
                .into_iter()
                .map(|k| line(&[vec![k], d.row(k, 1..=100)].concat()))
                .collect::<String>()
    };
    check(7, generate, |r| {
        let [n] = r.header()?;
        let is_list = |list: &Vec<i64>| {
            list.first() == Some(&(list.len() as i64 - 1))
                && list[1..].iter().all(|v| (1..=n).contains(v))
        };
        let lists = (0..n).map(|_| r.numbers().filter(is_list)).collect::<Option<Vec<_>>>()?;
        let graph: Vec<_> =
            lists.iter().map(|list| list[1..].iter().map(|&v| v as usize - 1).collect()).collect();
        Some((lists.concat().len() as i64, distances(&graph, 0).contains(&3)))
    });
}

#[test]
fn cells_of_a_grid() {
    let generate = |d: &mut Random| {
        line(&[500, 900, 200])
            + &(0..200).map(|_| line(&[d.roll(1..=500), d.roll(1..=900)])).collect::<String>()
    };
    check(9, generate, |r| {
        let [height, width, k] = r.header()?;
        let mut cells = r
            .rows(k, 2, 1..=BIG)
            .filter(|cells| cells.iter().all(|cell| cell[0] <= height && cell[1] <= width))?;
        cells.sort();
        Some((
            height + width + k,
            longest_fall(&cells.iter().map(|cell| cell[1]).collect::<Vec<_>>()) >= 3,
        ))
    });
}
