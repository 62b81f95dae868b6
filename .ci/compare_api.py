"""Fails if a library no longer offers all that it did: compare_api.py THEN.json NOW.json.

Each of rustdoc's descriptions becomes a set of facts that a caller may rely on. None may go.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Item = dict[str, Any]

# Stable Rust can't name these.
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin"}


def kind_and_body(item: Item) -> tuple[str, Any]:
    [(kind, body)] = item["inner"].items()
    return kind, body


class Library:
    def __init__(self, path: str) -> None:
        self.description = json.loads(Path(path).read_text())

    def items(self, ids: list[int | None]) -> list[Item]:
        index = self.description["index"]
        return [index[str(number)] for number in ids if str(number) in index]

    def spelled(self, value: Any) -> str:
        """A type or a bound, whichever module defines its parts and however the source names them."""
        if isinstance(value, list):
            return "[" + ", ".join(map(self.spelled, value)) + "]"
        if not isinstance(value, dict):
            return str(value)
        if "id" in value:
            name = self.description["paths"].get(str(value["id"]), {"path": value["path"].split("::")})["path"][-1]
            return name + (self.spelled(value["args"]) if value["args"] else "")
        return "{" + ", ".join(f"{key}: {self.spelled(part)}" for key, part in value.items() if part) + "}"

    def facts(self) -> set[str]:
        [root] = self.items([self.description["root"]])
        return set(self.of_item("crate", root))

    def of_item(self, path: str, item: Item) -> Iterator[str]:
        kind, body = kind_and_body(item)
        yield f"{path} is a {kind}"
        if kind == "module":
            yield from self.of_members(path, body["items"])
        elif kind == "function":
            yield from self.of_function(path, body)
        elif kind in ("struct", "variant"):
            yield from self.of_fields(path, item)
        elif kind == "enum":
            yield from self.of_variants(path, item)
        elif kind == "trait":
            yield from self.of_trait(path, body)
        elif kind in ("constant", "assoc_const", "assoc_type", "static", "type_alias"):
            yield f"{path} has the type {self.spelled(body['type'])}"
        else:
            sys.exit(f"{path}: can't compare a {kind}")
        if kind in ("struct", "enum", "trait", "type_alias", "function"):
            yield f"{path} has the generics {self.spelled(body['generics'])}"
        if kind in ("struct", "enum"):
            yield from (f"{path} is laid out as {attribute}" for attribute in item["attrs"] if "repr" in attribute)
            for block in self.items(body["impls"]):
                yield from self.of_impl(path, block["inner"]["impl"])

    def of_members(self, path: str, ids: list[int | None]) -> Iterator[str]:
        for member in self.items(ids):
            kind, body = kind_and_body(member)
            if kind != "use":
                yield from self.of_item(f"{path}::{member['name']}", member)
            elif not (targets := self.items([body["id"]])):
                yield f"{path}::{body['name']} is {body['source']}"
            elif body["is_glob"]:
                inner = kind_and_body(targets[0])[1]
                yield from self.of_members(path, inner.get("items", inner.get("variants")))
            else:
                yield from self.of_item(f"{path}::{body['name']}", targets[0])

    def of_function(self, path: str, function: Item) -> Iterator[str]:
        inputs, output = function["sig"]["inputs"], function["sig"]["output"]
        yield f"{path} takes {self.spelled([input_type for _, input_type in inputs])}"
        yield f"{path} returns {self.spelled(output)}"
        yield f"{path} is called as {self.spelled(function['header'] | {'is_const': None})}"
        if function["header"]["is_const"]:
            yield f"{path} is const"
        if inputs and inputs[0][0] == "self":
            yield f"{path} is a method"

    def of_fields(self, path: str, item: Item) -> Iterator[str]:
        shape = kind_and_body(item)[1]["kind"]
        if isinstance(shape, str):
            form, ids, has_private = "unit", [], False
        elif "tuple" in shape:
            form, ids, has_private = "tuple", shape["tuple"], None in shape["tuple"]
        else:
            [named] = shape.values()
            form, ids, has_private = "record", named["fields"], named["has_stripped_fields"]
        fields = self.items(ids)
        for field in fields:
            yield f"{path}.{field['name']} has the type {self.spelled(field['inner']['struct_field'])}"
        if not has_private and "non_exhaustive" not in item["attrs"]:
            yield f"{path} is a {form} of just {sorted(field['name'] for field in fields)}"

    def of_variants(self, path: str, item: Item) -> Iterator[str]:
        enum = item["inner"]["enum"]
        variants = self.items(enum["variants"])
        yield from self.of_members(path, enum["variants"])
        if not enum["has_stripped_variants"] and "non_exhaustive" not in item["attrs"]:
            yield f"{path} is one of just {sorted(variant['name'] for variant in variants)}"
        if all(
            each["inner"]["variant"]["kind"] == "plain" and "non_exhaustive" not in each["attrs"] for each in variants
        ):
            number = -1
            for variant in variants:
                stated = variant["inner"]["variant"]["discriminant"]
                number = int(stated["value"]) if stated else number + 1
                yield f"{path}::{variant['name']} casts to {number}"

    def of_trait(self, path: str, trait: Item) -> Iterator[str]:
        yield from self.of_members(path, trait["items"])
        members = [(member["name"], kind_and_body(member)[1]) for member in self.items(trait["items"])]
        required = sorted(name for name, body in members if not body.get("has_body"))
        yield f"{path} requires {required} and {self.spelled(trait['bounds'])}, unsafe: {trait['is_unsafe']}"
        if trait["is_dyn_compatible"]:
            yield f"{path} is dyn compatible"

    def of_impl(self, path: str, block: Item) -> Iterator[str]:
        if not block["trait"]:
            yield from self.of_members(path, block["items"])
        elif not (block["blanket_impl"] or block["is_negative"] or block["trait"]["path"] in UNSTABLE_TRAITS):
            trait, subject, generics = (self.spelled(block[key]) for key in ("trait", "for", "generics"))
            yield f"{path} has {trait} for {subject} with the generics {generics}"
            types = [member["id"] for member in self.items(block["items"]) if "assoc_type" in member["inner"]]
            yield from self.of_members(f"<{path} as {trait}>", types)


if __name__ == "__main__":
    then, now = (Library(path).facts() for path in sys.argv[1:])
    for fact in sorted(then - now):
        print(f"no longer true: {fact}")
    print(f"{len(then & now)} of {len(then)} facts about the released library hold")
    sys.exit(not then <= now)
