#!/usr/bin/env python3
"""Writes LICENSE-THIRD-PARTY: the licences of all that is built into a released program.

Cargo says which crates those are, and cargo-deny that each may be shipped. Their own licence
files are then copied word for word. With --check it writes nothing, needs no cargo-deny, and
fails if the file is out of date.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
NOTICES = PROJECT / "LICENSE-THIRD-PARTY"
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80


@dataclass
class Crate:
    name: str
    version: str
    licence: str
    folder: Path

    def licence_files(self) -> list[Path]:
        """At any depth, since a font or some borrowed code may have its own."""
        paths = (path.relative_to(self.folder) for path in self.folder.rglob("*"))
        named = (path for path in paths if LICENCE_FILE.match(path.name) and path.suffix != ".rs")
        shipped = (path for path in named if "tests" not in path.parts)
        return sorted(path for path in shipped if (self.folder / path).is_file())


def cargo(command: str, *arguments: str) -> str:
    words = ["cargo", command, "--locked", *arguments]
    run = subprocess.run(words, cwd=PROJECT, stdout=subprocess.PIPE, encoding="utf-8")
    if run.returncode != 0:
        sys.exit(f"cargo {command} failed")
    return run.stdout


def shipped_crates() -> list[Crate]:
    """Those linked into the program for any platform that is released."""
    dist = tomllib.loads((PROJECT / "dist-workspace.toml").read_text(encoding="utf-8"))
    targets = [f"--target={target}" for target in dist["dist"]["targets"]]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--color=never", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    crates = [
        Crate(
            name=package["name"],
            version=package["version"],
            licence=package["license"],
            folder=Path(package["manifest_path"]).parent,
        )
        for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]
        if (package["name"], package["version"]) in linked and package["name"] != "tutelage"
    ]
    return sorted(crates, key=lambda crate: (crate.name, crate.version))


def index_line(crate: Crate) -> str:
    line = f"{crate.name} {crate.version}: {crate.licence}"
    if crate.licence_files():
        return line
    # That licence asks for no copyright line of the crate's own, so our copy of it is enough.
    if "Apache-2.0" not in crate.licence.split(" OR ") or " AND " in crate.licence:
        sys.exit(f"{line}, but it has no licence file to copy")
    return f"{line} (has no file; see LICENSE-APACHE)"


def licence_sections(crates: list[Crate]) -> list[str]:
    """Each text once, under the files that hold it. Texts may differ in their spacing."""
    text_by_words: dict[str, str] = {}
    files_by_words = defaultdict(list)
    for crate in crates:
        for path in crate.licence_files():
            text = (crate.folder / path).read_text(encoding="utf-8")
            words = " ".join(text.split())
            text_by_words.setdefault(words, textwrap.dedent(text).strip("\n"))
            files_by_words[words].append(f"{crate.name} {crate.version}, {path.as_posix()}")
    return [section(files_by_words[words], text) for words, text in text_by_words.items()]


def section(headings: list[str], text: str) -> str:
    return "\n".join([RULE, *headings, RULE, "", text, ""])


def notices() -> str:
    crates = shipped_crates()
    index = "\n".join(map(index_line, crates))
    parts = [
        (HERE / "preface.txt").read_text(encoding="utf-8"),
        section(["The crates"], index),
        *licence_sections(crates),
        section(["The GNU C Library"], (HERE / "LGPL-2.1.txt").read_text(encoding="utf-8")),
    ]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if parser.parse_args().check:
        if NOTICES.read_text(encoding="utf-8") != notices():
            sys.exit(f"{NOTICES.name} is out of date; run scripts/licences/gather.py")
        return
    cargo("deny", "check", "licenses", f"--config={HERE / 'deny.toml'}")
    NOTICES.write_text(notices(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
