"""Prints one C++ file that holds the given sources, and the `cpp` blocks of the given pages.

Compiling the library takes far longer than compiling what uses it, so CI does that once for many files. Each goes
into a namespace of its own. With `--run`, a `main` calls all the programs, without arguments.

A block without a `main` is the body of a function. It may take `<tabia/tabia.hpp>`, `<iostream>`,
`using namespace tabia` and the chrono literals for granted.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)
BLOCK = re.compile(r"^```cpp\n(.*?)^```", re.MULTILINE | re.DOTALL)
RUN = """
template <class Result, class... Words>
void run(Result (*program)(Words...)) {
    char* words[] = {nullptr, nullptr};
    if constexpr (sizeof...(Words) == 0) program(); else program(1, words);
}"""


def pieces(path: Path) -> Iterator[str]:
    text = path.read_text()
    if path.suffix != ".md":
        yield f'#line 1 "{path}"\n{text}'
        return
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(1)) + 1
        code = f'#line {line} "{path}"\n{block[1]}'
        granted = "#include <iostream>\n#include <tabia/tabia.hpp>\nusing namespace tabia;\n"
        yield code if "int main(" in code else f"{granted}using namespace std::chrono_literals;\nvoid body() {{\n{code}}}"


sources = [code for word in sys.argv[1:] if word != "--run" for code in pieces(Path(word))]
print(*sorted({line for code in sources for line in INCLUDE.findall(code)}), sep="\n")
for number, code in enumerate(sources):
    print(f"namespace joined_{number} {{\n{INCLUDE.sub('', code).replace('int main(', 'auto program(')}\n}}")
if "--run" in sys.argv:
    calls = [f"run(joined_{number}::program);" for number, code in enumerate(sources) if "int main(" in code]
    print(RUN, "int main() {", *calls, "}", sep="\n")
