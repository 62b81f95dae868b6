"""Shows that compare_api.py tells a breaking change from a harmless one."""

import os
import subprocess
import tempfile
import unittest

from compare_api import Library

BREAKING = [
    ("pub fn f() {}", "fn f() {}"),
    ("pub fn f() {}", "#[doc(hidden)] pub fn f() {}"),
    ("pub fn f() {}", "pub unsafe fn f() {}"),
    ("pub const fn f() {}", "pub fn f() {}"),
    ("pub fn f(_: u8) {}", "pub fn f(_: u16) {}"),
    ("pub fn f(_: &u8) {}", "pub fn f(_: &mut u8) {}"),
    ("pub fn f() -> Vec<u8> { vec![] }", "pub fn f() -> Vec<i8> { vec![] }"),
    ("pub fn f<T>(_: T) {}", "pub fn f<T: Copy>(_: T) {}"),
    ("pub const C: u8 = 0;", "pub const C: i8 = 0;"),
    ("pub struct S { pub a: u8 }", "pub struct S { pub a: u8, pub b: u8 }"),
    ("pub struct S { pub a: u8 }", "pub struct S { pub a: u8, b: u8 }"),
    ("pub struct S { pub a: u8, b: u8 }", "pub struct S { pub a: i8, b: u8 }"),
    ("pub struct S(pub u8);", "#[non_exhaustive] pub struct S(pub u8);"),
    ("#[repr(C)] pub struct S(u8);", "pub struct S(u8);"),
    ("#[derive(Clone)] pub struct S;", "pub struct S;"),
    ("pub struct S(u8);", "pub struct S(std::cell::Cell<u8>);"),
    ("pub struct S; impl S { pub fn f(&self) {} }", "pub struct S;"),
    ("pub struct S; impl S { pub fn f(&self) {} }", "pub struct S; impl S { pub fn f(_: &Self) {} }"),
    ("pub enum E { A }", "pub enum E { A, B }"),
    ("pub enum E { A, B }", "pub enum E { B, A }"),
    ("pub enum E { A { a: u8 } }", "pub enum E { A { a: u8, b: u8 } }"),
    ("#[non_exhaustive] pub enum E { A(u8), B }", "#[non_exhaustive] pub enum E { A(u8) }"),
    ("pub trait T {}", "pub trait T { fn f(&self); }"),
]
HARMLESS = [
    ("pub fn f(a: u8) {}", "pub const fn f(b: u8) {} pub fn g() {}"),
    ("pub struct S; pub fn f(_: S) {}", "mod m { pub struct S; } pub use m::*; pub fn f(_: m::S) {}"),
    ("pub struct S { pub a: u8, b: u8 }", "#[derive(Clone)] pub struct S { pub a: u8, pub c: u8, d: u8 }"),
    ("#[non_exhaustive] pub enum E { A }", "#[non_exhaustive] pub enum E { A, B }"),
    ("pub trait T {}", "pub trait T { fn f(&self) {} }"),
]


def facts(sources: list[str]) -> set[str]:
    crate = "".join(f"pub mod case{number}_ {{ {source} }}" for number, source in enumerate(sources))
    with tempfile.TemporaryDirectory() as folder:
        options = "--crate-name cases --edition 2024 --cap-lints allow -Z unstable-options --output-format json"
        command = ["rustdoc", "-", "-o", folder, *options.split()]
        subprocess.run(command, input=crate, text=True, env=os.environ | {"RUSTC_BOOTSTRAP": "1"}, check=True)
        return Library(f"{folder}/cases.json").facts()


class Changes(unittest.TestCase):
    def test_only_a_break_loses_a_fact(self) -> None:
        changes = BREAKING + HARMLESS
        lost = facts([then for then, _ in changes]) - facts([now for _, now in changes])
        for number, change in enumerate(changes):
            self.assertEqual(any(f"::case{number}_" in fact for fact in lost), change in BREAKING, change)


if __name__ == "__main__":
    unittest.main()
