"""Runs sinol-make without its downloads of sio2jail and oicompare, and without its update check.

Every test is generated and validated. In a large group, the solutions run on every fifth.
"""

from argparse import Namespace
from itertools import groupby
from unittest.mock import patch

import sinol_make
from sinol_make.commands.run import Command
from sinol_make.helpers import package_util

LARGE_GROUP = 20
run_on_all = Command.run


def run_on_some(command: Command, args: Namespace) -> None:
    task = package_util.get_task_id()
    chosen: list[str] = []
    for _, group in groupby(package_util.get_tests(task), lambda test: package_util.get_group(test, task)):
        tests = sorted(group, key=lambda test: (len(test), test))
        chosen += tests[4::5] if len(tests) >= LARGE_GROUP else tests
    with patch.object(package_util, "get_tests", return_value=chosen):
        run_on_all(command, args)


if __name__ == "__main__":
    with (
        patch("sinol_make.check_sio2jail"),
        patch("sinol_make.helpers.oicompare.check_and_download"),
        patch("sinol_make.util.check_for_updates", return_value=None),
        patch.object(Command, "run", run_on_some),
    ):
        sinol_make.main()
