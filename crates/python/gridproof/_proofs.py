"""Checking proofs."""

import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof import _native
from gridproof._arguments import wrong_type
from gridproof._program import program
from gridproof.domino import Region

# The checker can't be stopped halfway, so a longer proof goes to the command, which can be ended.
_CHECKED_HERE = 1 << 16


def verify(proof: str | bytes | Mapping[str, Any] | os.PathLike[str], region: Region | None = None) -> list[str]:
    """Checks proofs with code that shares nothing with the engines, and returns a sentence for each.

    `proof` is the JSON of one or more proofs, a parsed one, or the `Path` of a file. With a `region`, they must be
    about its cells. Raises `InvalidProof` if one is wrong or can't be read.

    >>> verify(Region.board(2, 1).tile().proof())
    ['the region of 2 cells has a tiling with 1 domino']
    >>> verify(Region.board(2, 1).tile().proof(), Region.board(1, 2))  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    gridproof.InvalidProof: ...
    """
    if not isinstance(region, Region | None):
        raise wrong_type("region", region, "a Region")
    text = _text(proof)
    command = program() if len(text) > _CHECKED_HERE else None
    cells = None if region is None else region._inner
    answer = json.loads(_run(command, text, cells) if command else _native.verify(text, cells))
    if not answer["valid"]:
        raise _native.InvalidProof(answer["reason"])
    return list(answer["claims"])


def _text(proof: object) -> bytes:
    if isinstance(proof, bytes):
        return proof
    if isinstance(proof, str):
        return proof.encode(errors="replace")
    if isinstance(proof, Mapping):
        return json.dumps(dict(proof)).encode()
    if isinstance(proof, os.PathLike):
        return Path(proof).read_bytes()
    raise wrong_type("proof", proof, "JSON as text, a dict or a Path")


def _run(command: Path, text: bytes, region: _native.Region | None) -> bytes:
    with tempfile.TemporaryDirectory(prefix="gridproof-") as folder:
        arguments: list[str | Path] = [command, "verify", "--format", "json", "-"]
        if region is not None:
            rows, columns = region.shape()
            arguments.append(picture := Path(folder, "region.pbm"))
            picture.write_bytes(b"P4 %d %d\n" % (columns, rows) + region.bits())
        run = subprocess.run(arguments, input=text, capture_output=True)
    if run.returncode in (0, 1):
        return run.stdout
    reason = run.stderr.decode(errors="replace").strip().partition(": ")[2].removeprefix("standard input: ")
    if run.returncode == 2:
        raise _native.InvalidProof(reason)
    if run.returncode == 3:
        raise (MemoryError if "memory" in reason else _native.Timeout)(reason)
    raise RuntimeError(f"the checker ended with status {run.returncode}")
