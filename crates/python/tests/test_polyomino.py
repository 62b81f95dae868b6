"""Polyominoes: the answers' arrays, the ways to give pieces, and the limits."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import gridproof
from gridproof import polyomino
from gridproof.domino import Region
from gridproof.polyomino import Supply

T, SQUARE = [[1, 1, 1], [0, 1, 0]], np.ones((2, 2))


def test_a_tiling_covers_each_cell_once():
    region = Region.board(8, 8).without((3, 3), (3, 4), (4, 3), (4, 4))
    answer = polyomino.tile(region, "pentomino:1")
    assert (answer.kind, answer.reason, answer.colouring) == ("tiling", None, None)
    assert len({tile.piece for tile in answer.tiles}) == 12
    assert np.array_equal(answer.labels >= 0, region.mask)
    assert all(answer.labels[cell] == label for label, tile in enumerate(answer.tiles) for cell in tile.cells)
    assert "has a tiling" in gridproof.verify(answer.proof(), region)[0]


def test_a_colouring_s_numbers_make_its_argument():
    answer = polyomino.tile(np.ones((10, 10)), "I")
    numbers = answer.colouring
    assert (answer.modulus, answer.tiles, answer.piece_numbers) == (None, None, [("I", 0)])
    for grid in (numbers, numbers.T):
        assert np.lib.stride_tricks.sliding_window_view(grid, 4, axis=1).sum(axis=2).min() >= 0
    assert numbers.sum() < 0 and "exactly 1 shaded cell" in answer.reason


def test_pieces_come_as_names_arrays_or_a_file(tmp_path):
    board, file = Region.board(4, 5), tmp_path / "pieces.txt"
    file.write_text("T:2\n###\n.#.\n\n##\n##\n\nL\n###\n#..\n")
    expected = polyomino.count(board, "T:2,O,L")
    assert expected > 0
    for pieces in (["T:2", "O", "L"], [Supply(T, 2), SQUARE, "L"], [Supply(T, range(2, 3)), "O,L"], file):
        assert polyomino.count(board, pieces) == expected
    assert polyomino.count(Region.board(4, 2), "L") == 2 * polyomino.count(Region.board(4, 2), "L", one_sided=True) == 2


@pytest.mark.parametrize(
    ("pieces", "error"),
    [("Q", ValueError), ("T:x", ValueError), ([], ValueError), ([Supply(T, -1)], ValueError), ({"T": 2}, TypeError)],
)
def test_bad_pieces_are_refused(pieces, error):
    with pytest.raises(error) as raised:
        polyomino.tile(Region.board(4, 4), pieces)
    assert "--" not in str(raised.value)


def test_counts_lists_and_samples_agree():
    board = Region.board(6, 4)
    listed = polyomino.tilings(board, "L3")
    assert len(set(listed)) == polyomino.count(board, "L3") == 18
    assert polyomino.count(board, "L3", modulo=5) == 3
    assert polyomino.tilings(board, "L3", limit=3) == listed[:3]
    assert set(polyomino.samples(board, "L3", 400, seed=1)) == set(listed)
    with pytest.raises(ValueError, match="no tiling"):
        polyomino.sample(Region.board(3, 3), "L3")


def test_a_sample_is_the_command_s():
    command = "polyomino sample --board 8x8 --pieces tetromino --seed 5 --samples 3 --format json"
    printed = subprocess.check_output([sys.executable, "-m", "gridproof", *command.split()], text=True)
    drawn = polyomino.sample(Region.board(8, 8), "tetromino", seed=5, number=2)
    assert (drawn.seed, drawn.number, drawn.proof().strip()) == (5, 2, printed.splitlines()[2])


@pytest.mark.parametrize(("size", "kind"), [((8, 8), "tiling"), ((10, 10), "colouring"), ((10, 12), "cases")])
def test_each_kind_pickles_and_has_a_picture(size, kind):
    answer = polyomino.tile(Region.board(*size), "T")
    copy = pickle.loads(pickle.dumps(answer))
    assert (copy.kind, copy, str(copy)) == (kind, answer, str(answer))
    assert copy.picture(palette="grey").render("png") == answer.picture(palette="grey").render("png")


def test_a_job_too_large_says_what_is_known():
    with pytest.raises(gridproof.Timeout, match="had been counted"):
        polyomino.count(Region.board(10, 9), "pentomino:1", one_sided=True, max_seconds=0.2)
    with pytest.raises(MemoryError, match="max_memory"):
        polyomino.count(Region.board(14, 14), "tetromino", max_memory=64)
