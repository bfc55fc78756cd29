"""Prints one C++ file that holds every `cpp` block of the README and the docs.

A block with a `main` goes into a namespace of its own. Any other is the body of a function, and
may take `<tabia/tabia.hpp>`, `<iostream>`, `using namespace tabia` and the chrono literals for granted.
"""

import re
from pathlib import Path

INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)

includes = {"#include <iostream>", "#include <tabia/tabia.hpp>"}
parts: list[str] = []
for page in [Path("README.md"), *sorted(Path("docs").glob("*.md"))]:
    text = page.read_text()
    for block in re.finditer(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        includes.update(INCLUDE.findall(block[1]))
        line = text.count("\n", 0, block.start(1)) + 1
        code = f'#line {line} "{page}"\n{INCLUDE.sub("", block[1])}'
        if "int main(" not in code:
            code = f"using namespace tabia;\nusing namespace std::chrono_literals;\nvoid body() {{\n{code}}}"
        parts.append(f"namespace block_{len(parts)} {{\n{code.replace('int main(', 'void body(')}\n}}")
print(*sorted(includes), *parts, sep="\n")
