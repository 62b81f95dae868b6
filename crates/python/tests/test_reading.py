"""Grids and weights, written by the real tools, are read as themselves or refused. Advice gives the right grid."""

import io
import json
import os
import re
import subprocess
import sysconfig
import warnings
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageFilter

from gridproof.domino import Region

# The number of random grids; each is written in every way.
CASES = int(os.environ.get("GRIDPROOF_CASES", "40"))


def texts(array: Any) -> Iterator[tuple[str, bool]]:
    """Each text, and whether it shows what it is: it has no labels, or a corner for them."""
    yield str(array), True
    yield repr(array), True
    for indent in (None, 2):
        yield json.dumps(array.tolist(), indent=indent), True
    dialects: Any = [{}, {"fmt": "%g", "delimiter": ","}, {"fmt": "%.2f", "delimiter": "\t", "header": "my grid"}]
    for options in dialects:
        np.savetxt(file := io.StringIO(), array, **options)
        yield file.getvalue(), False
    frame = pd.DataFrame(array)
    for index in (True, False):
        yield frame.to_markdown(index=index), True
        for header in (True, False):
            yield frame.to_string(index=index, header=header), index and header
            for sep in (",", ";", "\t"):
                yield frame.to_csv(index=index, header=header, sep=sep), index and header
    named = frame.rename(columns=lambda number: ["north", "east", "south", "west", "up", "down"][number])
    yield from ((text, True) for text in (named.to_csv(), named.to_string(), named.to_markdown()))
    yield frame.to_csv(index_label="row"), True


def shape(rng: np.random.Generator) -> tuple[int, int]:
    rows, columns = rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 6], 2)
    return rows, columns


def clean_grid(text: str) -> Any:
    """The grid that a text is as it stands, if all its fields are 0 or 1."""
    rows = [re.split(r"[,;\t ]+", line.strip()) for line in text.splitlines()]
    is_clean = all(field in ("0", "1") for row in rows for field in row) and len({len(row) for row in rows}) == 1
    return np.array(rows) == "1" if is_clean else None


def read(file: Path, **options: Any) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return Region.read(file, **options).mask


def test_regions_in_text(tmp_path: Path) -> None:
    rng, file, advised = np.random.default_rng(1), tmp_path / "region", 0
    for _ in range(CASES):
        mask = rng.random(shape(rng)) < rng.choice([0.3, 0.7, 1])
        for text, is_plain in texts(mask.astype(rng.choice(["?", "i8", "u1", "f8", "f4"]))):
            file.write_text(text)
            try:
                found = [read(file)]
            except ValueError as error:
                offers = re.findall(r"give ([^;]*)", str(error))
                assert offers and not is_plain, (text, error)
                keywords = [
                    {name: json.loads(own.lower()) for name, own in re.findall(r"(\w+)=(\w+)", o)} for o in offers
                ]
                found, advised = [read(file, **options) for options in keywords], advised + 1
            right = clean_grid(text) if not is_plain and clean_grid(text) is not None else mask
            assert any(np.array_equal(grid, right) for grid in found), (text, found)
    assert advised > CASES


def test_weights_in_text(tmp_path: Path) -> None:
    """Weights come from files only in the command. A count's proof holds the table that was read."""
    rng, file = np.random.default_rng(2), tmp_path / "weights"
    program = Path(sysconfig.get_path("scripts"), "gridproof")

    def table(*flags: str) -> Any:
        arguments = ["domino", "count", "--board", "8x8", "--horizontal", str(file), "--proof", "-", *flags]
        run = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
        if run.returncode:
            return run.stderr
        assert re.search(r"read \d+ columns? by \d+ rows?", run.stderr)
        proof = json.loads(next(line for line in run.stdout.splitlines() if line.startswith("{")))
        return [[Fraction(entry) for entry in row] for row in proof["horizontal"]]

    for _ in range(CASES // 4):
        weights: Any = rng.integers(0, rng.choice([3, 4, 200]), shape(rng))
        weights = weights / 4 if rng.random() < 0.5 else weights
        right = [[Fraction(entry) for entry in row] for row in weights.tolist()]
        for text, is_plain in texts(weights):
            file.write_text(text)
            if isinstance(found := table(), str):
                assert not is_plain, (text, found)
                if "for a row of two" in found:
                    continue
                # The advice for a table with labels is to delete them.
                lines = [line for line in text.splitlines() if line[0] != "#"]
                is_whole = len(lines) == len(right) and len(re.split(r"[,;\t ]+", lines[0].strip())) == len(right[0])
                size = f"for {len(right[0])} columns? by {len(right)} rows?, "
                assert re.search(size + ("give --as-is" if is_whole else "delete"), found), (text, found)
                found = table("--as-is") if is_whole else right
            assert found == right, text


def test_pictures_and_arrays(tmp_path: Path) -> None:
    rng, file = np.random.default_rng(3), tmp_path / "region"
    for _ in range(CASES):
        mask = rng.random((rng.integers(1, 12), rng.integers(1, 20))) < 0.6
        image = Image.fromarray(mask)
        pictures = [(image.convert(mode), "PNG") for mode in ("1", "L", "P", "RGB", "RGBA", "LA")]
        pictures += [(image, "PPM"), (image.convert("L"), "PPM")]
        pictures += [(Image.fromarray(mask * np.uint16(65535)), kind) for kind in ("PNG", "PPM")]
        for picture, kind in pictures:
            picture.save(file, kind)
            with pytest.warns(UserWarning) as notices, Image.open(file) as opened:
                assert Region(opened) == Region.read(file) == Region(~mask)
            assert f"with {(~mask).sum()} cell" in str(notices[0].message) and "dark" in str(notices[0].message)
            assert np.array_equal(read(file, invert=True), mask)
        for dtype in ("?", "u1", ">i2", "i8", "f4", ">f8"):
            array = np.asarray(mask * 3, dtype, order=rng.choice(["C", "F"]))
            with file.open("wb") as out:
                np.save(out, array)
            assert Region.read(file) == Region(mask)


def test_soft_edges_need_a_threshold_or_blocks(tmp_path: Path) -> None:
    mask, file = np.random.default_rng(4).random((5, 7)) < 0.6, tmp_path / "soft.png"
    enlarged = np.kron(mask, np.ones((10, 10), bool))
    image = Image.fromarray(~enlarged).convert("L").filter(ImageFilter.GaussianBlur(1))
    image.save(file)
    with pytest.raises(ValueError, match="many shades.*block=K.*threshold=LEVEL"):
        Region(image)
    assert np.array_equal(read(file, block=10), mask)
    assert np.array_equal(read(file, threshold=100), np.asarray(image) < 100)


def test_pairs_are_no_mask() -> None:
    pairs = [(row, column) for row in range(1, 5) for column in range(1, 5)]
    wrong: Any
    for wrong in (pairs, np.argwhere(np.ones((3, 3))), [[1, np.nan]]):
        with pytest.raises(ValueError, match=r"mask != 0.*Region.from_cells\(pairs\)"):
            Region(wrong)
    assert Region.from_cells(pairs).count() == 36 and Region.from_cells([]).cells == 0
    mask = np.random.default_rng(5).random((9, 21)) < 0.5
    mask[-1, -1] = True
    assert Region.from_cells(np.argwhere(mask)) == Region(mask)
    for wrong in ([(0, -1)], [(1, 2, 3)], [(0.5, 1)], [1, 2]):
        with pytest.raises((ValueError, TypeError), match="pairs"):
            Region.from_cells(wrong)


@pytest.mark.parametrize(
    "third", [1 / 3, [1 / 3], np.float32(1 / 3), [np.float32(1 / 3)], np.full((2, 2), 1 / 3), np.full(2, 1 / 3, "f4")]
)
def test_a_float_may_be_a_fraction(third: Any) -> None:
    assert Region.board(2, 2).count(vertical=third) == Fraction(10, 9)


def test_any_other_float_is_its_binary_value() -> None:
    assert Region.board(2, 2).count(vertical=np.pi) == 1 + Fraction(np.pi) ** 2


def test_a_table_that_nearly_fills_the_box_gets_a_warning() -> None:
    with pytest.warns(UserWarning, match="the table repeats"):
        assert Region.board(6, 6).count(horizontal=np.ones((5, 5))) == 6728
