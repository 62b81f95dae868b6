import json
import pickle
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import gridproof
from gridproof.domino import Packing, Region

Command = Callable[..., bytes]
Domino = tuple[int, int, int]


def tilings(cells: frozenset[tuple[int, int]]) -> Iterator[list[Domino]]:
    """Each domino is (upright, row, column)."""
    if not cells:
        yield []
        return
    row, column = min(cells)
    for upright, other in enumerate([(row, column + 1), (row + 1, column)]):
        if other in cells:
            yield from ([(upright, row, column), *rest] for rest in tilings(cells - {(row, column), other}))


def test_weighted_answers_match_a_list_of_all_tilings() -> None:
    rng, tiled = np.random.default_rng(1), 0
    for _ in range(150):
        mask = rng.random((4, 5)) < 0.93
        flat, upright = rng.integers(1, 9, (2, 3)), rng.integers(0, 9, (3, 2))
        weights: dict[str, Any] = {"horizontal": flat, "vertical": np.asfortranarray(upright / 10)}
        total, chances = Fraction(0), np.full((2, 4, 5), Fraction(0))
        for tiling in tilings(frozenset((r, c) for r, c in np.argwhere(mask).tolist())):
            weight = prod(
                Fraction(int(upright[r % 3, c % 2]), 10) if up else int(flat[r % 2, c % 3]) for up, r, c in tiling
            )
            total += weight
            for domino in tiling:
                chances[domino] += weight
        region = Region(mask)
        assert region.count(**weights) == total
        if not total:
            with pytest.raises(ValueError, match="no tiling|weight 0"):
                region.probabilities(**weights)
            continue
        tiled += 1
        assert region.count(modulo=101, **weights) == total.numerator * pow(total.denominator, -1, 101) % 101
        assert (region.probabilities(exact=True, **weights) * total == chances).all()
        assert abs(region.probabilities(**weights) - chances / total).max() < 1e-9
        drawn = region.sample(seed=1, **weights)
        assert chances[np.stack([drawn.horizontal, drawn.vertical])].all() and drawn.region == region
        assert len(gridproof.verify(region.count_proof(**weights), region)) == 1
    assert tiled > 20


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "u8", "f2", "f4", ">f8", "g", "c16", "O"])
@pytest.mark.parametrize("shape", [(5, 11), (67, 83), (1, 5000), (5000, 1), (0, 3), (3, 0)])
def test_a_mask_may_have_any_type_order_and_stride(dtype: str, shape: tuple[int, int]) -> None:
    mask = np.random.default_rng(2).random(shape) < 0.7
    array = (mask * 7).astype(dtype)
    spread = np.repeat(np.repeat(array, 2, 0), 3, 1)
    layouts = [array, np.asfortranarray(array), spread[::2, ::3], np.asfortranarray(spread)[::2, ::3]]
    for layout in [*layouts, array[::-1, ::-1].copy("F")[::-1, ::-1]]:
        region = Region(layout)
        assert np.array_equal(region.mask, mask) and region.cells == mask.sum()


def test_other_masks() -> None:
    assert Region(np.ma.MaskedArray([[1, 1]], [[False, True]])) == Region([[True, False]])
    assert Region(np.broadcast_to(1.5, (3000, 2001))) == Region.board(2001, 3000)
    assert Region(Region.aztec(3)) == Region.aztec(3) != Region.board(6, 6)
    for shape in [(2100, 2101), (2, 4_500_003)]:
        large = np.random.default_rng(3).integers(0, 2, shape, np.uint8)
        assert np.array_equal(Region(large).mask, large) and Region(np.asfortranarray(large)) == Region(large)


@pytest.mark.parametrize(
    "tenth",
    [
        0.1,
        "1/10",
        "0.1,0.1;0.1,0.1",
        Fraction(1, 10),
        Decimal("0.1"),
        np.float32(0.1),
        [0.1, "1/10"],
        [[Fraction(1, 10)]],
    ]
    + [np.full((2, 2), 0.1, dtype) for dtype in (">f8", "f4", "O", "U3")],
)
def test_a_weight_is_taken_exactly(tenth: Any) -> None:
    assert Region.board(2, 2).count(vertical=tenth) == Fraction(101, 100)


def test_long_numbers() -> None:
    square = Region.board(2, 2)
    assert square.count(vertical=[2**53 + 1, 0.5]) == 1 + Fraction(2**53 + 1, 2)
    assert square.count(vertical=np.uint64(2**64 - 1)) == 1 + (2**64 - 1) ** 2
    assert square.count(vertical=10**300) == 1 + 10**600
    assert type(square.count(vertical=2.0)) is int
    assert Region.aztec(400).count() == 2 ** (400 * 401 // 2)
    assert Region.aztec(100).count(vertical="1/3") == Fraction(10, 9) ** (100 * 101 // 2)


def test_a_packing_s_arrays_prove_it_largest() -> None:
    for size in (9, 200):
        mask = np.random.default_rng(4).random((size, size + 1)) < 0.8
        packing = Region(mask).tile()
        flat, upright, stuck = packing.horizontal, packing.vertical, packing.obstruction
        covers = np.sum([flat, np.roll(flat, 1, 1), upright, np.roll(upright, 1, 0)], axis=0)
        assert (covers <= mask).all() and covers.sum() == 2 * packing.dominoes == mask.sum() - packing.uncovered
        beside = np.any([np.roll(np.pad(stuck, 1), step, axis) for step in (1, -1) for axis in (0, 1)], axis=0)
        assert stuck.dtype == bool and stuck.sum() - (beside[1:-1, 1:-1] & mask).sum() == packing.uncovered > 0


def test_samples_and_heights_are_the_command_s(command: Command, tmp_path: Path) -> None:
    region, file = Region.aztec(6).without((5, 5), (5, 6)), tmp_path / "samples.jsonl"
    cases: list[tuple[dict[str, Any], str]] = [
        ({}, ""),
        ({"float": True}, "--float"),
        ({"vertical": 2}, "--vertical 2"),
    ]
    for options, flags in cases:
        command(*f"domino sample --aztec 6 --cut 6,6 --cut 6,7 --seed 5 --samples 4 {flags} -o".split(), file)
        samples = region.samples(4, seed=5, **options)
        assert samples == [Packing.read(file, index) for index in range(4)]
        assert samples == [region.sample(seed=5, number=number, threads=1, **options) for number in range(4)]
        assert (
            samples[0].heights().tolist() == json.loads(command("domino", "heights", file, "--format=json"))["heights"]
        )
    with pytest.raises(ValueError, match="4 tilings, too few for index"):
        Packing.read(file, 4)
    assert Region.aztec(20).sample() != Region.aztec(20).sample()


def test_files_are_read_with_notices(tmp_path: Path) -> None:
    file = tmp_path / "floor.csv"
    file.write_text("My floor\n1,1,1\n0,1,0\n")
    with pytest.warns(UserWarning, match="line 1"):
        assert Region.read(file) == Region([[1, 1, 1], [0, 1, 0]])
    assert Region.read(str(file), skip_rows=1, skip_columns=1, cell="0") == Region([[0, 0], [0, 1]])
    with pytest.raises(ValueError, match="but block is for a picture"):
        Region.read(file, block=2)
    with pytest.raises(FileNotFoundError):
        Region.read(tmp_path / "none")
    with pytest.warns(UserWarning, match="outside the region's box"):
        assert Region.board(2, 2).count(vertical=[2, 3, 4]) == 7


@pytest.mark.parametrize("size", [4, 300])
def test_proofs_short_and_long_are_checked(size: int, tmp_path: Path) -> None:
    region = Region.board(size, size).without((0, 0))
    proof = region.tile().proof()
    (file := tmp_path / "proof.json").write_text(proof)
    claims = gridproof.verify(proof)
    assert claims == gridproof.verify(json.loads(proof), region) == gridproof.verify(file)
    assert gridproof.verify((2 * proof).encode()) == 2 * claims
    for false in (proof.replace("<>", "><", 1), proof[:-9], ""):
        with pytest.raises(gridproof.InvalidProof):
            gridproof.verify(false)
    with pytest.raises(gridproof.InvalidProof):
        gridproof.verify(proof, Region.board(size, size))


def test_regions_and_packings_pickle() -> None:
    for region in (Region.aztec(90), Region.board(3, 3), Region.board(0, 0), Region.board(2, 0), Region.board(0, 2)):
        for protocol in (0, pickle.HIGHEST_PROTOCOL):
            for value in (region, region.tile()):
                copy = pickle.loads(pickle.dumps(value, protocol))
                assert copy == value and hash(copy) == hash(value) and copy.shape == region.shape


def test_an_empty_region_has_one_tiling() -> None:
    for region in (Region.board(0, 0), Region.board(3, 0), Region.board(0, 3), Region([[0]])):
        assert region.count() == 1 and region.sample().dominoes == 0 and region.tile().heights().mask.all()
        assert region.probabilities().shape == region.probabilities(exact=True).shape == (2, *region.shape)


BOARD = "Region.board(4, 4)"


@pytest.mark.parametrize(
    ("error", "call"),
    [(ValueError, f"Region({mask})") for mask in ("[1, 1]", "[[[1]]]", "[[1], [1, 1]]", "[[1, np.nan]]", "3")]
    + [(TypeError, f"Region({mask})") for mask in ("None", "'##'", "[['#']]", "[[None]]", "{}")]
    + [
        (ValueError, f"{BOARD}.count(vertical={weight})")
        for weight in ("-1", "np.array([[1, -1]])", "np.nan", "np.inf")
    ]
    + [
        (ValueError, f"{BOARD}.count(vertical={weight})")
        for weight in ("[]", "'x'", "['d1']", "[[1], [1, 1]]", "10**500")
    ]
    + [(TypeError, f"{BOARD}.count(vertical={weight})") for weight in ("1j", "[None]", "object()")]
    + [
        (ValueError, f"{BOARD}.count({option})")
        for option in ("modulo=1", "modulo=2**64", "threads=0", "max_seconds=-1")
    ]
    + [(ValueError, f"{BOARD}.sample({option})") for option in ("seed=-1", "number=2**64", "vertical=0, horizontal=0")]
    + [(TypeError, f"{BOARD}.sample({option})") for option in ("seed=0.5", "float='no'", "max_seconds='1'")]
    + [
        (ValueError, "Region.board(-1, 1)"),
        (TypeError, "Region.aztec(2.0)"),
        (ValueError, "Region.board(3, 3).sample()"),
        (ValueError, "Region.board(3, 3).tile().heights()"),
        (ValueError, "Region.board(3, 3).without((1, 1)).tile().heights()"),
        (ValueError, f"{BOARD}.without((4, 0))"),
        (ValueError, f"{BOARD}.samples(range(0, 9, 2))"),
        (ValueError, f"{BOARD}.count(vertical=0.5, modulo=2)"),
        (TypeError, "Packing()"),
        (TypeError, "gridproof.verify(3)"),
    ],
)
def test_bad_input_raises(error: type[Exception], call: str) -> None:
    with pytest.raises(error):
        eval(call)
