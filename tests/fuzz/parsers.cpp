// Every parser of the library under libFuzzer. The first byte picks one; docs/architecture.md has the command.
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tabia/engine/checkpoint.hpp>
#include <tabia/io.hpp>
#include <tabia/piece.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace tabia;
    if (size == 0) return 0;
    const std::string_view words(reinterpret_cast<const char*>(bytes) + 1, size - 1);
    try {
        switch (bytes[0]) {
            case 'b': read_board(words); break;
            case 'c': parse_cells({8, 30}, words); break;
            case 'd': parse_grid(words); break;
            case 'g': read_graph(words); break;
            case 'k': detail::parse_job_record(words, "the input"); break;
            case 'p': parse_piece(words).moves({6, 8}); break;
            case 's': read_cells(square(4), words); break;
            case 't': read_cells(box(2, 2, 2), words); break;
            default: return -1;
        }
    } catch (const InvalidInput&) {
        return 0;
    }
    return 0;
}
