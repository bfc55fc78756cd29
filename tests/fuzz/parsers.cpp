// Every parser of the library under libFuzzer. The first byte picks one; docs/architecture.md has the command.
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tabia/backend/json.hpp>
#include <tabia/engine/checkpoint.hpp>
#include <tabia/io.hpp>
#include <tabia/piece.hpp>
#include <tabia/quantum.hpp>
#include <tabia/rule/range.hpp>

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
            case 'h': read_graph(words, {.vertex_names = true}); break;
            case 'i': read_cells(read_graph("p ds 3 2\n1 2\n2 3\n"), words); break;
            case 'l': read_cells(read_graph("0 1\n1 2\n"), words); break;
            case 'm': read_cells(square(3).with_holes({"b2"}), words, {.tour = true}); break;
            case 'n': read_cells(rectangle(2, 4), words, {.piece = 'Q'}); break;
            case 'k': detail::parse_job_record(words, "the input"); break;
            case 'p': parse_piece(words).moves({6, 8}); break;
            case 'q': quantum::read_game(words); break;
            case 'w': parse_try(kriegspiel(square(8), "Kb4,Bb3,Bc3"), words); break;
            case 'x': kriegspiel(square(8), words); break;
            case 'j': strategy_from_json(kriegspiel(square(4), "Kb2,Ra1"), parse_json(words)); break;
            case 'u': strategy_from_json(pursuit(square(4), {king, rook}, king), parse_json(words)); break;
            case 'r': parse_range(words); break;
            case 'e': read_regions(triangle(3), words); break;
            case 'f': read_weights(rectangle(2, 3).with_holes({"a1"}), words); break;
            case 's': read_cells(square(4), words); break;
            case 't': read_cells(box(2, 2, 2), words); break;
            default: return -1;
        }
    } catch (const InvalidInput&) {
        return 0;
    }
    return 0;
}
