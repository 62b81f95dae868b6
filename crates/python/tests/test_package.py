"""What is installed, and what the docs say of it."""

import doctest
import importlib
import importlib.metadata
import pkgutil
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import nbclient
import nbformat
import pytest

import gridproof


def test_one_version_and_one_wheel(command: Callable[..., bytes]) -> None:
    installed = importlib.metadata.distribution("gridproof")
    assert installed.version == gridproof.__version__ == command("--version").decode().split()[1]
    assert "Tag: cp310-abi3-" in (installed.read_text("WHEEL") or "")
    assert subprocess.check_output([sys.executable, "-m", "gridproof", "--version"]) == command("--version")


@pytest.mark.skipif(sys.platform != "linux", reason="the judge is made for Linux")
def test_the_command_can_judge(command: Callable[..., bytes], tmp_path: Path) -> None:
    (tmp_path / "task/data/secret").mkdir(parents=True)
    (tmp_path / "task/data/secret/1.in").write_text("21\n")
    (tmp_path / "task/data/secret/1.ans").write_text("42\n")
    (tmp_path / "double.py").write_text("print(2 * int(input()))\n")
    assert b"OK, accepted" in command("judge", tmp_path / "task", tmp_path / "double.py", "--time-limit=10")


def test_the_docstrings_examples_run() -> None:
    names = [module.name for module in pkgutil.iter_modules(gridproof.__path__, "gridproof.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["gridproof", *names]]
    assert not any(result.failed for result in results) and sum(result.attempted for result in results) > 30


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_s_examples_run(
    page: str, repository: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    """One of them starts a Dask cluster, and compares its results with this process's."""
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (repository / page).read_text(encoding="utf-8"), re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))
    assert result.attempted and not result.failed


def test_the_notebook_runs_and_shows_pictures(repository: Path, tmp_path: Path) -> None:
    notebook = nbformat.read(repository / "docs/arctic.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 9
    assert not [output for output in outputs if output.output_type == "error"]
