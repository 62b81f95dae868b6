//! Generators as they are written: however they are seeded, and whatever they draw from.

use std::process::Command;

use serde_json::Value;

use crate::stress::{ARRAY, arrays, found, fully_shrunk};
use crate::support::*;

/// The first failure, unshrunk, comes again from its seed alone.
#[track_caller]
fn assert_follows_seed(folder: &Folder, generator: &str) {
    let arguments = format!(
        "wrong.c --generator {generator} --args 9 --reference one --shrink-seconds 0 --tests 1"
    );
    let input = |seed| found(folder, &format!("{arguments} --seed {seed}"));
    let reports = [5, 6, 5].map(input);
    let [first, other, again] = reports.each_ref().map(|report| &report["counterexample"]["input"]);
    assert!(first == again && first != other, "{generator}: {first} {other} {again}");
    assert!(!reports[0]["notices"].to_string().contains("ignores"), "{}", reports[0]);
}

#[test]
fn the_clock_and_entropy_follow_the_seed_in_c() {
    let mut folder = arrays().with_script("one", "echo 1");
    for seed in [
        "",
        "srand(time(0))",
        "srand(time(0) + atoi(argv[2]))",
        "struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now); srand(now.tv_nsec ^ getpid() ^ clock())",
    ] {
        folder = folder.with("gen.c", in_c(&format!("{seed}; printf(\"1\\n%d\\n\", rand())")));
        assert_follows_seed(&folder, "gen.c");
    }
}

#[test]
fn the_clock_and_entropy_follow_the_seed_in_python() {
    if have(&["python3"]) {
        let source = "import os, random, secrets, time\nfrom datetime import datetime\n\
            own = random.Random(datetime.now().timestamp() + time.time_ns())\n\
            print(1, own.random(), random.random(), random.Random().random(), secrets.randbits(30), os.urandom(4).hex())";
        assert_follows_seed(
            &arrays().with_script("one", "echo 1").with("gen.py", source),
            "gen.py",
        );
    }
}

#[test]
fn other_engines_and_distributions_are_shrunk_and_the_command_repeats_it() {
    if !have(&["g++"]) {
        return;
    }
    let prelude = "#include <chrono>\n#include <random>\nusing namespace std;\n\
        #define SEED default_random_engine a(chrono::steady_clock::now().time_since_epoch().count()); \
        random_device device; ranlux24 b(device()); knuth_b c\n\
        #define DRAW(n) (n != 100 ? a() % (n) : int(uniform_real_distribution<>(0, 50)(b)) * 2 + bernoulli_distribution(0.1)(c))";
    let folder = arrays().with("gen.cpp", ARRAY.replace("PRELUDE", prelude));
    let report = fully_shrunk(&folder, "wrong.c --generator gen.cpp --args 300 --reference zero");
    assert_eq!(report["counterexample"]["input"], "2\n70 30\n", "{report}");
    let command = report["counterexample"]["command"].as_str().unwrap();
    let again = fully_shrunk(&folder, command.strip_prefix("gridproof stress ").unwrap());
    assert_eq!(
        (&again["counterexample"], &again["saved"]),
        (&report["counterexample"], &Value::Null)
    );
}

fn have_numpy() -> bool {
    let has = have(&["python3"])
        && run(Command::new("python3").args(["-c", "import numpy"]), "").code == Some(0);
    has || have(&["numpy"])
}

#[test]
fn numpys_draws_are_shrunk() {
    if have_numpy() {
        let source = "import numpy as np\nprint(np.random.default_rng().integers(5, 9999))";
        let folder = arrays().with("gen.py", source).with_script("one", "echo 1");
        let report = fully_shrunk(&folder, "one --generator gen.py --reference zero");
        assert_eq!(report["counterexample"]["input"], "5\n", "{report}");
    }
}

/// NumPy starts slowly, so the hook is run by itself, on a tape that records and on one that is all zeros.
#[test]
fn the_draws_of_each_of_numpys_methods_are_recorded_faithfully() {
    if !have_numpy() {
        return;
    }
    let source = "import numpy as np\nnp.random.seed(1)\n\
        for r, whole in (np.random, np.random.randint), (rng := np.random.default_rng(1), rng.integers):\n\
        \x20a = list('abc'); r.shuffle(a)\n\
        \x20print(*a, *r.permutation(3), r.choice(['x', 'y']), *r.choice(9, 2, False), r.choice(3, p=[0, .5, .5]),\
        r.uniform(1, 2), *r.random(2), *whole([3, 4], 99))";
    let mut folder = Folder::new().with("solution.py", source);
    for name in ["gridproof_hook.py", "gridproof_draws.py", "gridproof_numpy.py"] {
        folder = folder.with(
            name,
            std::fs::read(in_repository("crates/judge/src/stress/hooks").join(name)).unwrap(),
        );
    }
    let printed = |script: &str, tape: &str| {
        std::fs::write(folder.path("tape"), tape).unwrap();
        let variables =
            [("GRIDPROOF_SEED", "1"), ("GRIDPROOF_TAPE", "tape"), ("GRIDPROOF_TRACE", "trace")];
        run(
            Command::new("python3")
                .arg(folder.path(script))
                .envs(variables)
                .current_dir(folder.path("")),
            "",
        )
        .answer()
    };
    assert_eq!(printed("gridproof_hook.py", "0 99\n"), printed("solution.py", ""));
    let trace = folder.read("trace");
    let zeros = trace
        .lines()
        .map(|line| format!("{} 9{}\n", line.split(' ').next().unwrap(), " 0".repeat(9)));
    let least = printed("gridproof_hook.py", &format!("1 99\n{}", zeros.collect::<String>()));
    assert_eq!(least, "a b c 0 1 2 x 0 1 1 1.0 0.0 0.0 3 4\n".repeat(2));
}

#[test]
fn an_input_that_may_not_come_again_is_kept_and_the_notice_says_why() {
    let folder = arrays().with_script("one", "echo 1").with_script("clock", "date +%N");
    let mut command =
        command("stress one --generator clock --reference zero --shrink-seconds 0.1 --format json");
    let run = run(command.current_dir(folder.path("")).env("TMPDIR", folder.path("")), "");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["counterexample"]["input"], folder.read(report["saved"].as_str().unwrap()));
    assert!(run.stderr.contains("since it is an executable"), "{run:?}");

    found(&folder, "one --generator seed --reference zero --save kept --shrink-seconds 0");
    assert_eq!(folder.read("kept"), "1\n");
    folder
        .gridproof("stress one --generator seed --reference zero --save zero", "")
        .assert_refused("would destroy it");
}
