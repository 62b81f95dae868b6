import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import gridproof
from gridproof import tetris

Command = Callable[..., bytes]
OPENER = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH"


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"well": (4, 3)}, "--well 4x3"),
        ({"well": (4, 3), "top_out": "after_clear", "preview": 1}, "--well 4x3 --top-out after-clear --preview 1"),
        ({"well": (4, 4), "pieces": ["S", "Z,T"], "deal": "bag"}, "--well 4x4 --pieces S,Z,T --deal bag"),
        ({"well": (5, 3), "pieces": "tetromino", "goal": "line"}, "--well 5x3 --pieces tetromino --goal line"),
        ({"well": (4, 4), "pieces": "S,T", "moves": "srs"}, "--well 4x4 --pieces S,T --moves srs"),
        ({"well": (4, 2), "hold": True, "moves": "slide"}, "--well 4x2 --hold --moves slide"),
    ],
)
def test_decisions_are_the_command_s(command: Command, tmp_path: Path, options: dict[str, Any], flags: str) -> None:
    file = tmp_path / "proof.json"
    expected = json.loads(command("tetris", "decide", *flags.split(), "--format=json", "--proof", file))
    decision = tetris.decide(**options)
    assert (decision.winner, decision.loses_on) == (expected["winner"], expected["loses_on"])
    copy = pickle.loads(pickle.dumps(decision))
    assert copy == decision == tetris.decide(threads=1, **options)
    assert copy.proof() == file.read_text() and len(gridproof.verify(decision.proof())) == 1


def test_pieces_and_starts_may_be_arrays() -> None:
    drawn = tetris.decide((4, 4), [np.array([[0, 1, 1], [1, 1, 0]]), "T"], start=[[1, 0, 0, 0], [1, 1, 0, 1]])
    assert drawn.loses_on == tetris.decide((4, 4), "S,T", start="#...\n##.#").loses_on
    assert drawn.loses_on != tetris.decide((4, 4), "S,T").loses_on


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_however_they_were_saved(encoding: str, tmp_path: Path) -> None:
    def saved(text: str) -> Path:
        (file := tmp_path / f"{len(text)}.txt").write_text(text, encoding, newline="\r\n")
        return file

    read = tetris.decide((4, 4), saved(".##\n##.\n\n###\n.#.\n"), start=saved("#...\n##.#\n"))
    assert read.loses_on == tetris.decide((4, 4), "S,T", start="#...\n##.#").loses_on
    assert tetris.clear(saved("XXXXXX____\n"), "[IO]", lines=1).failing == ["O"]


def test_clears_are_the_command_s(command: Command) -> None:
    expected = json.loads(command("tetris", "clear", OPENER, "--queue=*p4", "--solutions", "--format=json"))
    chance = pickle.loads(pickle.dumps(tetris.clear(OPENER, queue="*p4", solutions=True)))
    assert [chance.cleared, chance.queues, chance.failing] == [
        expected[key] for key in ("cleared", "queues", "failing")
    ]
    assert [solution._asdict() for solution in chance.solutions] == expected["solutions"]

    expected = json.loads(
        command("tetris", "clear", OPENER, "--queue=*p4", "--no-hold", "--moves=drop", "--format=json")
    )
    assert tetris.clear(OPENER, "*p4", hold=False, moves="drop").failing == expected["failing"]


def test_a_field_may_be_an_array_or_a_file(command: Command, tmp_path: Path) -> None:
    (file := tmp_path / "field.txt").write_text("2\nXXXXXX____\nXXXXXX____\n")
    expected = json.loads(command("tetris", "clear", file, "--queue=T,O,O", "--format=json"))
    chance = tetris.clear(file, "T,O,O")
    assert chance == tetris.clear([np.arange(10) < 6] * 2, "T,O,O", lines=2)
    assert chance.moves and json.loads(json.dumps([move._asdict() for move in chance.moves])) == expected["moves"]
    assert chance.fumen == expected["fumen"]


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, f"decide({arguments})")
        for arguments in ("(0, 3)", "(17, 2)", "(3, 3, 3)", "pieces='Q'", "pieces=[]")
    ]
    + [(ValueError, f"decide({arguments})") for arguments in ("pieces=[[[1, 0, 1]]]", "goal='win'", "preview=9")]
    + [(ValueError, f"decide({arguments})") for arguments in ("start='###'", "moves='srs'", "max_memory=0")]
    + [(TypeError, f"decide({arguments})") for arguments in ("'4x3'", "pieces=3", "hold='yes'", "goal=None")]
    + [(ValueError, f"clear({arguments})") for arguments in ("'v115@?', 'T'", "OPENER, '[T'", "OPENER, 'T'")]
    + [(TypeError, f"clear({arguments})") for arguments in ("None, 'T'", "OPENER, 4")],
)
def test_bad_input_raises(error: type[Exception], call: str) -> None:
    with pytest.raises(error):
        eval(f"tetris.{call}")
