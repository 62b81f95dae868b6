import json
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest

import gridproof
from gridproof import domino, lozenge, polyomino


def test_a_hexagon_has_every_job(tmp_path):
    hexagon = lozenge.Region.hexagon(2, 3, 4)
    assert (hexagon.count(), hexagon.count(modulo=100), hexagon.count(left=2)) == (490, 90, 490 * 2**6)
    assert hexagon.count(log=True) == pytest.approx(math.log(490), 1e-12)
    assert "490 tilings" in gridproof.verify(hexagon.count_proof(), hexagon)[0]
    tiling = hexagon.sample(seed=5, number=2)
    assert (tiling.seed, tiling.number, tiling.lozenges, tiling.region) == (5, 2, 26, hexagon)
    assert [int(way.sum()) for way in (tiling.left, tiling.right, tiling.below)] == [6, 8, 12]
    chances = hexagon.probabilities()
    assert chances.sum((1, 2)) == pytest.approx([6, 8, 12])
    (tmp_path / "tiling.json").write_text(tiling.proof())
    assert lozenge.Packing.read(tmp_path / "tiling.json") == tiling
    assert lozenge.Region.read(tmp_path / "tiling.json") == hexagon
    for picture in hexagon.picture(), tiling.height_map(), hexagon.heat_map(chances, show="below", range=(0, 1)):
        assert picture.render("png").startswith(b"\x89PNG")


def test_mean_heights_are_the_mean_of_the_samples_heights():
    for region in lozenge.Region.hexagon(2, 2, 3), domino.Region.aztec(3):
        mean = region.mean_heights(q=0.7)
        drawn = np.ma.mean([tiling.heights() for tiling in region.samples(3000, seed=1, q=0.7)], axis=0)
        assert (mean.mask == region.tile().heights().mask).all() and abs(mean - drawn).max() < 0.2
        assert b"Mean heights" in region.height_map(mean, range=(-9, 9)).render("svg")


def test_given_pieces_follow_the_rule_of_conditional_probability():
    board, first, second = domino.Region.board(6, 6), (2, 2, "horizontal"), (3, 2, "horizontal")
    both = board.chance([first, second], exact=True, vertical=2)
    conditional = board.probabilities(given=[first], exact=True, vertical=2)[0, 3, 2]
    assert isinstance(both, Fraction) and both == conditional * board.probabilities(exact=True, vertical=2)[0, 2, 2]
    assert board.chance([first, second], vertical=2) == pytest.approx(both, 1e-9)


def test_regions_and_samples_pickle():
    region = lozenge.Region("v^v^\n^v^v")
    tiling = pickle.loads(pickle.dumps(region.sample(seed=3)))
    assert pickle.loads(pickle.dumps(region)) == region and not region.first_points_up
    assert tiling.seed == 3 and tiling == region.tile() and hash(tiling) == hash(region.tile())
    assert region.tile().seed is None and json.loads(tiling.proof())["number"] == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda _: lozenge.Region("^^"), ValueError, "line 1, column 2"),
        (lambda _: lozenge.Region([[1, 1]]), TypeError, "first_points_up"),
        (lambda it: it.count(vertical=2), TypeError, "left, right, below"),
        (lambda it: it.count(q=0), ValueError, "above 0"),
        (lambda it: it.count(q=[1, 2]), ValueError, "one number"),
        (lambda it: it.count(log=True, modulo=7), ValueError, "expected one"),
        (lambda it: it.probabilities(given=(0, 0, "right")), TypeError, "for each piece"),
        (lambda it: it.probabilities(given=[(0, 0, "up")]), ValueError, "below"),
        (lambda it: it.chance([]), ValueError, "no piece"),
        (lambda it: it.heat_map(it.probabilities(), range=(1, 0)), ValueError, "above the first"),
        (lambda it: it.height_map(np.zeros((3, 4))), ValueError, r"expected \(3, 5\)"),
        (lambda it: polyomino.count(it, "I2"), (TypeError, ValueError), "found"),
        (lambda it: gridproof.verify(it.tile().proof(), domino.Region.board(3, 2)), ValueError, "triangles"),
    ],
)
def test_bad_input_raises(call, error, message):
    with pytest.raises(error, match=message):
        call(lozenge.Region.hexagon(1, 1, 1))
