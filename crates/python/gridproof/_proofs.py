"""Checking proofs."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof import _native
from gridproof._arguments import limits, wrong_type
from gridproof._tilings import BaseRegion


def verify(
    proof: str | bytes | Mapping[str, Any] | os.PathLike[str],
    region: BaseRegion[Any] | None = None,
    *,
    max_seconds: float | None = None,
) -> list[str]:
    """Checks proofs with code that shares nothing with the engines, and returns a sentence for each.

    `proof` is the JSON of one or more proofs, a parsed one, or the `Path` of a file. With a `region`, they must be
    about its cells. Raises `InvalidProof` if one is wrong or can't be read.

    >>> from gridproof.domino import Region
    >>> verify(Region.board(2, 1).tile().proof())
    ['the region of 2 cells has a tiling with 1 domino']
    >>> verify(Region.board(2, 1).tile().proof(), Region.board(1, 2))  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    gridproof.InvalidProof: ...
    """
    if not isinstance(region, BaseRegion | None):
        raise wrong_type("region", region, "a Region")
    return _native.verify(_text(proof), None if region is None else region._inner, limits(None, max_seconds))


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
