"""Checks that each header which users include compiles alone, with the compiler command that is given as the arguments.

A few headers are precompiled, and each of the others starts from the largest of those that it includes anyway.
"""

import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

INCLUDE = Path("include")
HEADERS = sorted([*INCLUDE.glob("tabia/*.hpp"), *INCLUDE.glob("tabia/backend/*.hpp")])
# What takes as long to read as so many bytes of ours.
WEIGHT_OF_STD = 50_000
WEIGHT_OF_BOOST = 100_000


@cache
def closure(header: Path) -> frozenset[Path]:
    direct = re.findall(r"^#include <(tabia/.*\.hpp)>", header.read_text(), re.MULTILINE)
    return frozenset({header}).union(*(closure(INCLUDE / name) for name in direct))


@cache
def weight(header: Path) -> int:
    texts = [part.read_text() for part in closure(header)]
    return WEIGHT_OF_STD + sum(len(text) + WEIGHT_OF_BOOST * ("#include <boost" in text) for text in texts)


def base_of(header: Path, bases: set[Path]) -> Path | None:
    return None if header in bases else max(sorted(closure(header) & bases), key=weight, default=None)


def work(bases: set[Path]) -> int:
    return sum(weight(header) - (weight(base) if (base := base_of(header, bases)) else 0) for header in HEADERS)


def chosen_bases() -> set[Path]:
    bases: set[Path] = set()
    while work(more := min((bases | {header} for header in HEADERS), key=work)) < work(bases) - WEIGHT_OF_BOOST:
        bases = more
    return bases


with tempfile.TemporaryDirectory() as folder:
    bases = chosen_bases()
    stub = {header: Path(folder, "-".join(header.parts)) for header in HEADERS}
    failures = 0
    for header in sorted(HEADERS, key=weight):
        stub[header].write_text(f"#include <{header.relative_to(INCLUDE)}>\n")
        base = base_of(header, bases)
        start = ["-include-pch", f"{stub[base]}.pch"] if base else []
        end = ["-fpch-instantiate-templates", "-o", f"{stub[header]}.pch"] if header in bases else ["-fsyntax-only"]
        command = [*sys.argv[1:], *start, stub[header], *end]
        failures += subprocess.run(command, check=header in bases).returncode != 0
sys.exit(failures > 0)
