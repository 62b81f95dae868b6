"""The table of requests, through the package. The program's and the page's tests put the same table to theirs."""

import json
from pathlib import Path

import pytest

import gridproof
from gridproof import tetris
from gridproof.domino import Region
from gridproof.spiral import Spiral

LINES = (Path(__file__).parents[3] / "tests/files/requests.jsonl").read_text().splitlines()


def ask(job, board=None, aztec=None, **parameters):
    if board or aztec:
        region = Region.board(*board) if board else Region.aztec(aztec)
        answer = str(getattr(region, job)(**parameters))
        return answer.replace("\n", "/")
    if job == "decide":
        decision = tetris.decide(**parameters)
        return f"{decision.winner} {decision.loses_on or ''}".strip()
    if job == "clear":
        chance = tetris.clear(**parameters)
        return f"{chance.cleared} of {chance.queues}"
    if job == "window":
        rows = Spiral(parameters.pop("side"), **parameters).window()
        return "/".join(" ".join(map(str, row)) for row in rows)
    try:
        return gridproof.verify(**parameters) and "valid"
    except gridproof.InvalidProof:
        return "wrong"


@pytest.mark.parametrize("line", LINES)
def test_each_request_has_its_answer(line):
    request = json.loads(line)
    if error := request.pop("error", None):
        with pytest.raises(ValueError) as raised:
            ask(**request)
        assert error in str(raised.value) and "--" not in str(raised.value)
    else:
        answer = request.pop("answer")
        assert ask(**request) == answer
