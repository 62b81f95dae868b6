"""The tests run on the installed package, and compare it with the installed command."""

import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture
def repository() -> Path:
    return Path(__file__).parents[3]


@pytest.fixture
def command() -> Callable[..., bytes]:
    def run(*arguments: object) -> bytes:
        program = Path(sysconfig.get_path("scripts"), "gridproof")
        return subprocess.run([program, *map(str, arguments)], stdout=subprocess.PIPE, check=True).stdout

    return run
