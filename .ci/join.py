"""Prints one C++ file that holds the given sources, and the `cpp` blocks of the given pages.

Compiling the library takes far longer than compiling what uses it, so CI does that once for many files. Each goes
into a namespace of its own. With `--run`, each program in examples/ becomes a doctest case.

A block without a `main` is the body of a function. It may take `<tabia/tabia.hpp>`, `<iostream>`,
`using namespace tabia` and the chrono literals for granted.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)
BLOCK = re.compile(r"^```cpp\n(.*?)^```", re.MULTILINE | re.DOTALL)
CASE = """
TEST_CASE("an example program prints its results") {
    std::ostringstream printed;
    std::streambuf* const console = std::cout.rdbuf(printed.rdbuf());
    [](auto run) {
        if constexpr (std::is_void_v<decltype(run())>) run(); else CHECK_EQ(run(), 0);
    }(program);
    std::cout.rdbuf(console);
    CHECK_FALSE(printed.str().empty());
}"""


def pieces(path: Path) -> Iterator[str]:
    text = path.read_text()
    if path.suffix != ".md":
        is_run = "--run" in sys.argv and path.parts[0] == "examples"
        yield f'#line 1 "{path}"\n{text}{CASE if is_run else ""}'
        return
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(1)) + 1
        code = f'#line {line} "{path}"\n{block[1]}'
        granted = "#include <iostream>\n#include <tabia/tabia.hpp>\nusing namespace tabia;\n"
        yield code if "int main(" in code else f"{granted}using namespace std::chrono_literals;\ninline void body() {{\n{code}}}"


sources = [code for word in sys.argv[1:] if word != "--run" for code in pieces(Path(word))]
print(*sorted({line for code in sources for line in INCLUDE.findall(code)}), sep="\n")
for number, code in enumerate(sources):
    print(f"namespace joined_{number} {{\n{INCLUDE.sub('', code).replace('int main(', 'inline auto program(')}\n}}")
