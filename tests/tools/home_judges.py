"""Judges every solution of some packages with problemtools or sinol-make, and prints a line of JSON for each package.

It maps each solution's name to its verdict, its score, and each group's verdict and score.
"""

import json
import os
import sys
import tempfile
from contextlib import redirect_stdout, suppress
from multiprocessing import Process
from pathlib import Path
from unittest.mock import patch

import sinol_make
from problemtools import model
from problemtools.context import Context
from problemtools.diagnostics import LoggingDiagnostics
from problemtools.judge import SubmissionJudge
from sinol_make.commands.run import Command


def kattis(package: Path) -> dict[str, object]:
    diagnostics = LoggingDiagnostics.create(package.name)
    problem = model.load_problem(package, diagnostics)
    validator = problem.output_validators.select(problem.format_version, problem.metadata)
    assert validator
    work = Path(tempfile.mkdtemp(dir=package.parent))
    reports: dict[str, object] = {}
    for submission in problem.submissions.submissions:
        assert submission.program.compile(work).success
        parts = (problem.metadata, problem.testdata, work, Context(), problem.graders, diagnostics)
        results = SubmissionJudge(submission.program, validator, *parts).judge(
            float((package / ".timelimit").read_text())
        )
        groups = [(result, getattr(result.test_node, "datadir", package)) for result in results]
        reports[submission.path.name] = {
            "verdict": results[-1].verdict,
            "score": results[-1].score,
            "groups": {
                folder.name: [result.verdict, result.score]
                for result, folder in groups
                if folder.parent.name == "secret"
            },
        }
    return reports


def first_failure(statuses: list[str]) -> str:
    return next((status for status in statuses if status != "OK"), "OK")


def sinol(package: Path) -> dict[str, object]:
    reports: dict[str, object] = {}
    run_solutions = Command.run_solutions

    def note(command: Command, *arguments: object) -> None:
        scores, results = run_solutions(command, *arguments)
        for name, groups in scores.items():
            # SIO2 shows a group's first failure, where sinol-make picks the gravest.
            statuses = {
                number: first_failure([result.Status.value for result in tests.values()])
                for number, tests in sorted(results[name].items())
            }
            reports[name] = {
                "verdict": first_failure(list(statuses.values())),
                "score": command.contest.get_global_score(groups, command.possible_score),
                "groups": {number: [statuses[number], group["points"]] for number, group in groups.items()},
            }
        sys.exit()

    os.chdir(package)
    sys.argv[1:] = ["run", "--time-tool", "time", "--cpus", "1", "--compile-mode", "weak"]
    with (
        patch("sinol_make.check_sio2jail"),
        patch("sinol_make.helpers.oicompare.check_and_download"),
        patch("sinol_make.util.check_for_updates", return_value=None),
        patch.object(Command, "run_solutions", note),
        suppress(SystemExit),
    ):
        sinol_make.main()
    return reports


def report(package: Path) -> None:
    with redirect_stdout(sys.stderr):
        reports = (sinol if (package / "config.yml").exists() else kattis)(package)
    print(json.dumps(reports), flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        # sinol-make keeps what it has read in globals.
        process = Process(target=report, args=(Path(name).resolve(),))
        process.start()
        process.join()
