import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

from gridproof import tetris
from gridproof.domino import Region
from gridproof.spiral import Spiral

DIAMOND = Region.aztec(4)
STARTS = {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<svg", "tex": b"tikzpicture"}


@pytest.mark.parametrize(
    "make",
    [
        lambda: DIAMOND,
        lambda: Region.board(3, 3).tile(),
        lambda: DIAMOND.tile().height_map(),
        lambda: DIAMOND.heat_map(DIAMOND.probabilities(exact=True)),
        lambda: Spiral(5),
        lambda: tetris.decide((4, 3)),
        lambda: tetris.clear("XXXXXX____", "I", lines=1),
    ],
)
def test_everything_shows_and_saves(make: Callable[[], Any], tmp_path: Path) -> None:
    shown = pickle.loads(pickle.dumps(make()))
    assert shown._repr_png_().startswith(STARTS["png"])
    assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
    for extension, start in STARTS.items():
        shown.save(file := tmp_path / f"picture.{extension}")
        assert start in file.read_bytes()[:1000]


def test_pictures_are_the_command_s(command: Callable[..., bytes], tmp_path: Path) -> None:
    def drawn(line: str, *more: object) -> bytes:
        return command(*line.split(), *more, "--format=png")

    tiling, chances = DIAMOND.sample(seed=1), DIAMOND.probabilities()
    styled = tiling.picture(
        palette="print", outlines="dark", scale=9, rotate=True, transparent=True, eight_colours=True
    )
    flags = "--palette print --outlines dark --scale 9 --rotate --transparent --eight-colours"
    assert styled.render("png") == drawn(f"domino sample --aztec 4 --seed 1 {flags}")
    heat_map = DIAMOND.heat_map(np.asfortranarray(chances), show="west", caption=False)
    assert heat_map.render("png") == drawn("domino probabilities --aztec 4 --show west --no-caption")
    (file := tmp_path / "tiling.json").write_text(tiling.proof())
    assert tiling.height_map().render("png") == drawn("domino heights", file)
    assert Spiral(9).picture(x=(2, 4), palette="grey").render("png") == drawn("spiral window 9 --x 2..4 --palette grey")


def test_a_notebook_is_spared_huge_pictures() -> None:
    assert Region.board(100, 100)._repr_svg_() is None
    assert Region.board(5000, 5000)._repr_png_() is Region.board(1, 200_000)._repr_png_() is None
    assert Spiral(2**32 - 1)._repr_png_()


def test_bad_requests_leave_no_file(tmp_path: Path) -> None:
    for name, style in [("a.jpg", {}), ("a.png", {"palette": "pink"}), ("a.png", {"scale": 1, "outlines": "dark"})]:
        with pytest.raises(ValueError):
            DIAMOND.save(tmp_path / name, **style)  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="show"):
        DIAMOND.save(tmp_path / "a.png", show="each")
    with pytest.raises(ValueError, match="try PNG"):
        Region.board(2000, 2000).save(tmp_path / "a.svg")
    for chances in (np.zeros((2, 3, 3)), np.full((2, 8, 8), np.nan)):
        with pytest.raises(ValueError):
            DIAMOND.heat_map(chances)
    assert not list(tmp_path.iterdir())
