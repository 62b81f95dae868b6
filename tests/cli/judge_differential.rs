//! Tiny random packages get the same verdicts and scores from the judge as from problemtools and sinol-make.
//!
//! `PACKAGES=300` writes so many of each format, and `SEED` starts elsewhere. A test's input is its number, from
//! 1 to 19, and its answer is `Yes NUMBER` and a line `0.5`. The writer keeps out of the cases in which SIO2 and
//! sinol-make differ, which docs/packages.md lists; `judge_home` tests those.

use std::process::Command;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::support::*;

const MOST_TESTS: u32 = 19;
const RIGHT: &str = r#"printf("Yes %d\n0.5\n", n)"#;
const HABITS: [&str; 13] = [
    r#"printf("YES %d\n0.5\n", n)"#,
    r#"printf("Yes  %d \r\n0.5", n)"#,
    r#"printf("Yes %d 0.5\n", n)"#,
    r#"printf("\nYes %d\n0.5\n", n)"#,
    r#"printf("Yes %d\n0.5\n\n\n", n)"#,
    r#"printf("Yes %d\n0.5004\n", n)"#,
    r#"printf("Yes %d\n.508\n", n)"#,
    r#"printf("Yes %d.0\n5e-1\n", n)"#,
    r#"printf("Yes %d\n0.5\nmore\n", n)"#,
    r#"printf("No\n")"#,
    "",
    r#"printf("Yes %d\n0.5\n", n); return 3"#,
    "abort()",
];
/// Each passes some of the limits that are written, and is far from the others.
const COSTLY: [&str; 3] = [
    "while (clock() < 0.35 * CLOCKS_PER_SEC) for (volatile int i = 0; i < 99999; i++)",
    "for (char *volatile all = malloc(48 << 20); all; all = 0) memset(all, 1, 48 << 20); if (errno) abort()",
    r#"for (int i = 0; i < 3 << 19; i++) putchar(' ')"#,
];
/// Takes its flags, and counts the accepted results.
const GRADER: &str = r#"char verdict[9]; double score, total = 0; int right = 0, wrong = 0;
    while (scanf("%s%lf", verdict, &score) == 2) total += score, strcmp(verdict, "AC") ? wrong++ : right++;
    printf("%s %f\n", right > wrong ? "AC" : right ? "WA" : "TLE", total * (argc > 1 ? atof(argv[1]) : 1) + right)"#;

struct Writer {
    rng: ChaCha8Rng,
    /// Names and contents.
    files: Vec<(String, String)>,
    tests: u32,
}

impl Writer {
    fn add(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.files.push((name.into(), text.into()));
    }

    fn one_of<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices.choose(&mut self.rng).unwrap()
    }

    /// Each line is left out, or has its `@` replaced by one of its choices.
    fn some_of(&mut self, lines: &[(&str, &[&str])]) -> String {
        let mut text = String::new();
        for (line, choices) in lines {
            let line = line.replace('@', self.one_of(choices)) + "\n";
            text += if self.rng.random_bool(0.5) { &line } else { "" };
        }
        text
    }

    fn test(&mut self, input: String, answer: String) {
        self.tests = self.tests % MOST_TESTS + 1;
        self.add(input, format!("{}\n", self.tests));
        self.add(answer, format!("Yes {}\n0.5\n", self.tests));
    }

    /// sinol-make doesn't time a run that crashes, so none is slow and then crashes.
    fn solutions(&mut self, stem: &str, costly: &[&str]) {
        for (index, rate) in [0.1, 0.25, 0.6].into_iter().enumerate() {
            let mut body =
                "int n; scanf(\"%d\", &n);\n#ifdef ONLINE_JUDGE\nreturn 9;\n#endif\n".to_owned();
            for number in 1..=MOST_TESTS {
                let habit = if self.rng.random_bool(rate) { self.one_of(&HABITS) } else { RIGHT };
                let cost = if self.rng.random_bool(0.05) { self.one_of(costly) } else { "" };
                let cost =
                    if cost == COSTLY[0] && (habit.contains("abort") || habit.contains("return")) {
                        ""
                    } else {
                        cost
                    };
                body += &format!("if (n == {number}) {{ errno = 0; {cost}; {habit}; }}\n");
            }
            self.add(format!("{stem}{index}.c"), format!("#include <errno.h>\n{}", in_c(&body)));
        }
    }

    fn kattis(&mut self) {
        let (is_scored, is_legacy) = (self.rng.random_bool(0.7), self.rng.random_bool(0.85));
        let validation =
            self.one_of(&["default", "default", "custom", "custom score", "custom interactive"]);
        let is_scored = is_scored && is_legacy;
        let validation = if is_scored { validation } else { validation.trim_end_matches(" score") };
        let mut config = self
            .some_of(&[("limits: {@}", &["memory: 32", "output: 1", "memory: 128, output: 2"])]);
        if is_legacy {
            config += &format!(
                "validation: {validation}\ntype: {}\n",
                if is_scored { "scoring" } else { "pass-fail" }
            );
            config += &self.some_of(&[(
                "validator_flags: @",
                &["case_sensitive", "space_change_sensitive", "''"],
            )]);
        } else {
            let kind =
                if validation.ends_with("interactive") { "interactive" } else { "pass-fail" };
            config += &format!(
                "problem_format_version: 2023-07-draft\nname: x\ntype: {kind}\nconstants: {{right: 42}}\n"
            );
        }
        if is_scored && self.rng.random_bool(0.15) {
            let choices = [
                "accept_score: 7",
                "on_reject: grade",
                "on_reject: first_error",
                "on_reject: worst_error",
            ];
            config += &format!("grading: {{{}}}\n", self.one_of(&choices));
        }
        self.add("problem.yaml", config);
        let seconds = self.one_of(&["0.2", "2"]);
        self.add(".timelimit", seconds);
        if validation != "default" {
            let ask = r#"int n; fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\n", n); fflush(stdout);"#;
            let score = r#"fprintf(fopen(strcat(strcpy(word, argv[3]), "score.txt"), "w"), "%g", n / 4.0);"#;
            let body = format!(
                r#"{ask} char word[999] = ""; scanf("%9s", word); while (getchar() >= 0);
                if (word[0] != 'Y' || argc > 4 && word[1] != 'e') return 43; {} return {};"#,
                if validation.ends_with("score") { score } else { "" },
                if is_legacy { "42" } else { "{{right}}" },
            );
            self.add(
                if is_legacy { "output_validators/v/v.c" } else { "output_validator/v/v.c" },
                in_c(&body),
            );
        }
        self.add("graders/grader.c", in_c(GRADER));
        let mut folders = vec!["", "/sample", "/secret"];
        folders.extend(
            ["/secret/a", "/secret/a-b", "/secret/c", "/secret/c/deep"]
                .iter()
                .take(self.rng.random_range(0..=4)),
        );
        for &folder in &folders {
            if is_legacy {
                let settings = self.kattis_group(folder.is_empty(), is_scored);
                self.add(format!("data{folder}/testdata.yaml"), settings);
            }
            let has_groups = folders.iter().any(|other| other.starts_with(&format!("{folder}/")));
            let count = if has_groups {
                0
            } else {
                self.rng.random_range(usize::from(folder != "/sample")..=3)
            };
            for name in ["t", "t-1", "10"].iter().take(count) {
                self.test(format!("data{folder}/{name}.in"), format!("data{folder}/{name}.ans"));
            }
        }
        // problemtools sets no limit on the memory or the output of a dialogue.
        let kinds = if validation.ends_with("interactive") { 1 } else { 3 };
        self.solutions("submissions/accepted/s", &COSTLY[..kinds]);
    }

    /// A group always sets its own flags, since `ignore_sample` is only for the root.
    fn kattis_group(&mut self, is_root: bool, is_scored: bool) -> String {
        let tolerances = [
            "float_tolerance 1e-3",
            "float_absolute_tolerance 0.01",
            "float_relative_tolerance 0.01",
        ];
        let mut text = self.some_of(&[("output_validator_flags: @", &tolerances)]);
        if is_scored {
            text += &self.some_of(&[
                ("accept_score: @", &["0", "2.5", "10"]),
                ("reject_score: @", &["0", "0", "1"]),
            ]);
        }
        let mut flags = [
            self.one_of(&["", "sum", "avg", "min", "max"]),
            self.one_of(&[
                "",
                "first_error",
                "worst_error",
                "always_accept",
                "always_accept first_error",
            ]),
            self.one_of(&["", "", "accept_if_any_accepted"]),
        ];
        flags.shuffle(&mut self.rng);
        if self.rng.random_bool(0.15) {
            return text
                + &format!(
                    "grading: custom\ngrader_flags: '{}'\n",
                    self.one_of(&["", "0.5", "3"])
                );
        } else if is_root && self.rng.random_bool(0.5) {
            return text + "on_reject: continue\ngrader_flags: ignore_sample\n";
        }
        text += &self.some_of(&[("on_reject: @", &["break", "continue", "continue"])]);
        text + &format!("grading: default\ngrader_flags: '{}'\n", flags.join(" "))
    }

    fn sinol(&mut self) {
        let (groups, kind) =
            (self.rng.random_range(1..=6), self.one_of(&["default", "default", "oij", "icpc"]));
        let mut config = format!("title: x\nsinol_task_id: abc\nsinol_contest_type: {kind}\n");
        config += &format!(
            "time_limit: {}\nmemory_limit: {}\n",
            self.one_of(&["200", "2000"]),
            self.one_of(&["32000", "128000"])
        );
        config += &self.some_of(&[
            ("time_limits: {@}", &["1: 200", "2: 2000, 1a: 200", "0: 2000, 1b: 2000"]),
            ("memory_limits: {@}", &["1: 32000", "2: 128000", "1a: 128000, 1: 32000"]),
            (
                "override_limits: {@}",
                &[
                    "c: {time_limit: 2000}",
                    "py: {time_limit: 200}",
                    "c: {memory_limits: {1: 128000}}",
                ],
            ),
        ]);
        // The two share out a remainder of more than one point differently.
        if kind != "icpc" && (100 % groups > 1 || self.rng.random_bool(0.6)) {
            let scores: Vec<_> = (1..=groups)
                .map(|group| format!("{group}: {}", self.rng.random_range(0..40)))
                .collect();
            config += &format!("scores: {{{}}}\n", scores.join(", "));
        }
        let mut order: Vec<u32> = (1..=groups).collect();
        order.shuffle(&mut self.rng);
        let mut dependencies = Vec::new();
        for (place, group) in order.iter().enumerate() {
            let earlier: Vec<_> =
                order[..place].iter().filter(|_| self.rng.random_bool(0.25)).collect();
            dependencies.extend((!earlier.is_empty()).then(|| format!("{group}: {earlier:?}")));
        }
        self.add(
            "config.yml",
            format!("{config}subtask_dependencies: {{{}}}\n", dependencies.join(", ")),
        );
        let mut names = Vec::from_iter(
            ["0", "0a", "7ocen"]
                .into_iter()
                .filter(|_| self.rng.random_bool(0.4))
                .map(String::from),
        );
        for group in 1..=groups {
            names.extend(
                ["a", "b", "c"]
                    .iter()
                    .take(self.rng.random_range(1..=3))
                    .map(|letter| format!("{group}{letter}")),
            );
        }
        for name in names {
            self.test(format!("in/abc{name}.in"), format!("out/abc{name}.out"));
        }
        if self.rng.random_bool(0.4) {
            let shares =
                [0; 3].map(|_| self.one_of(&["", "100", "50", "175/2", "12.5", "0", "99"]));
            let body = format!(
                r#"int n; char word[10] = ""; const char *shares[] = {{ "{}" }};
                fscanf(fopen(argv[1], "r"), "%d", &n); fscanf(fopen(argv[2], "r"), "%9s", word);
                if (word[0]) printf(word[0] == 'Y' ? "OK\nfine\n%s\n" : "WRONG\nno\n%s\n", shares[n % 3]);
                return word[0] == 'N' && n % 2"#,
                shares.join("\", \"")
            );
            self.add("prog/abcchk.c", in_c(&body));
        }
        self.solutions("prog/abcs", &COSTLY[..2]);
    }
}

/// Our report in the home judge's words.
fn translated(ours: &Value, theirs: &Value, is_kattis: bool) -> Value {
    let code = |verdict: &Value| match (verdict.as_str().unwrap(), is_kattis) {
        ("OK", true) => "AC".to_owned(),
        ("RE" | "MLE", true) => "RTE".to_owned(),
        (code @ ("TLE" | "MLE"), false) => code[..2].to_owned(),
        (code, _) => code.to_owned(),
    };
    let is_accepted = ours["notes"].to_string().contains("Kattis accepts it");
    let mut verdict = if is_accepted { "AC".to_owned() } else { code(&ours["verdict"]) };
    let mut groups = json!({});
    for group in ours["groups"].as_array().unwrap() {
        let (name, mut shown) = (group["name"].as_str().unwrap(), code(&group["verdict"]));
        // Our table shows a failure that a grader forgives, or that a group has from a dependency.
        if theirs["groups"][name][0] == "AC" && !group["failure"].is_null() {
            shown = "AC".to_owned();
        } else if !is_kattis && shown != "OK" && group["passed"] == group["tests"] {
            shown = "OK".to_owned();
            if theirs["verdict"] != "OK" {
                verdict = theirs["verdict"].as_str().unwrap().to_owned();
            }
        }
        if shown != "SKIP" && name != "secret" {
            groups[name] = json!([shown, group["score"].as_f64()]);
        }
    }
    json!({"verdict": verdict, "score": ours["score"].as_f64(), "groups": groups})
}

/// Their report on our scale. Without scores a problem gives 100 or 0, and Kattis gives a rejected solution none.
fn rescaled(theirs: &Value, is_icpc: bool) -> Value {
    let (mut report, verdict) = (theirs.clone(), theirs["verdict"].as_str().unwrap());
    let is_whole = is_icpc || theirs["score"].is_null();
    let is_rejected = verdict != "AC" && verdict != "OK" && (is_whole || theirs["score"].is_f64());
    report["score"] = json!(if is_rejected {
        0.0
    } else if is_whole {
        100.0
    } else {
        theirs["score"].as_f64().unwrap()
    });
    let groups = report["groups"].as_object_mut().unwrap();
    groups.shift_remove("0");
    for group in groups.values_mut() {
        group[1] = json!(if is_whole { 0.0 } else { group[1].as_f64().unwrap() });
    }
    report
}

fn assert_agreement(write: fn(&mut Writer), is_kattis: bool) {
    if !have(&["python3", "verifyproblem", "sinol-make", "time"]) {
        return;
    }
    let setting =
        |name, usual| std::env::var(name).map_or(usual, |text: String| text.parse().unwrap());
    let seeds = setting("SEED", 0)..setting("SEED", 0) + setting("PACKAGES", 3);
    let (mut folder, mut tool) = (Folder::new(), Command::new("python3"));
    tool.arg(in_repository("tests/tools/home_judges.py"));
    for seed in seeds.clone() {
        let mut writer = Writer { rng: rng(seed), files: Vec::new(), tests: 0 };
        write(&mut writer);
        for (name, text) in writer.files {
            // problemtools leaves constants to its user.
            folder = folder.with(&format!("home/p{seed}/{name}"), text.replace("{{right}}", "42"));
            folder = folder.with(&format!("p{seed}/{name}"), text);
        }
        tool.arg(folder.path(&format!("home/p{seed}")));
    }
    let home = run(&mut tool, "");
    assert_eq!(home.stdout.lines().count(), seeds.clone().count(), "{}", home.stderr);
    let mut differences = Vec::new();
    for (seed, line) in seeds.zip(home.stdout.lines()) {
        let reports: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        assert_eq!(reports.len(), 3, "{seed}: {}", home.stderr);
        let is_icpc = !is_kattis && folder.read(&format!("p{seed}/config.yml")).contains("icpc");
        for (name, theirs) in reports {
            let place = if is_kattis { "submissions/accepted" } else { "prog" };
            let ours = translated(
                &folder.judged(&format!("p{seed} p{seed}/{place}/{name}")),
                &theirs,
                is_kattis,
            );
            let theirs = rescaled(&theirs, is_icpc);
            differences.extend(
                (ours != theirs).then(|| format!("{seed} {name}: {ours}, expected {theirs}")),
            );
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn the_judge_agrees_with_problemtools() {
    assert_agreement(Writer::kattis, true);
}

#[test]
fn the_judge_agrees_with_sinol_make() {
    assert_agreement(Writer::sinol, false);
}
