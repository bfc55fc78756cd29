#include "rules.hpp"

#include <tabia/domination.hpp>
#include <tabia/io/read_grid.hpp>

namespace tabia::cli {
namespace for_rules {

/// An error in one value names its option.
template <class Apply>
void for_each_value(const Request& request, const std::string& option, Apply apply) {
    for (const Request& one : request.each(option)) {
        try {
            apply(one);
        } catch (const InvalidInput& error) {
            detail::fail(option, ": ", error.what());
        }
    }
}

CountRange range_of(const Request& request, std::string_view word) {
    return parse_range(request.evaluated(detail::lower_case(word), ".,"));
}

/// `SUBJECT=RANGE`, with the subject put back as the option's value. A piece's equation may itself hold an `=`.
std::pair<Request, CountRange> with_range(Request request, const std::string& option, const char* example) {
    const std::string word = request.text(option);
    const std::size_t sign = word.rfind('=');
    if (sign == std::string::npos) detail::fail(detail::in_quotes(word), " lacks its range: write it like ", example);
    request.words[option] = word.substr(0, sign);
    const CountRange range = range_of(request, word.substr(sign + 1));
    return {request, range};
}

detail::AnyBoard board_of(const Request& request) {
    return request.has("--graph") ? detail::AnyBoard(Grid(request.graph().shape())) : request.setup().board;
}

Cells cells_named(const Request& request, const std::string& option) {
    const detail::AnyBoard board = board_of(request);
    const std::string word = request.keyword(option);
    if (word != "diagonal" && word != "border") return request.cells(option, board.shape());
    request.refuse({"--graph"}, option + " " + word);
    if (board.is_hexagonal()) detail::fail<Unsupported>(word, " is for a box of squares; on hexagons, list the cells");
    return word == "diagonal" ? diagonal_of(board.shape()) : border_of(board.shape());
}

CellSets with_objective(const CellSets& problem, const Request& request) {
    if (request.has("--maximize")) request.refuse({"--minimize"}, "--maximize");
    const std::string option = request.has("--maximize") ? "--maximize" : "--minimize";
    const std::string what = request.keyword(option);
    if (request.has(option) && what != "covered" && what != "weight")
        detail::fail(option, " is one of covered, weight, not ", detail::in_quotes(request.text(option)));
    if (request.has("--weights") && what != "weight")
        detail::fail("--weights goes with --maximize weight or --minimize weight");
    if (!request.has(option)) return problem;
    Objective objective = Objective::covered();
    if (what == "weight") {
        const std::string path = request.text("--weights");
        for_each_value(request, "--weights", [&](const Request&) {
            objective = Objective::weight(
                [weights = read_weights(board_of(request), request.file(path), request.reading(path))](
                    const Cell& cell) { return weights.at(cell); });
        });
    }
    return option == "--maximize" ? problem.maximizing(objective) : problem.minimizing(objective);
}

}  // namespace for_rules

std::vector<Word> rule_words() {
    constexpr char apart = Word::apart;
    return {
        {"--attacks", "RANGE", "Each piece attacks so many others. A range is like 2, 1..3, 1.., ..2 or 0,2", apart},
        {"--cover", "RANGE", "Each empty cell is attacked by so many pieces", apart},
        {"--independent", "", "No piece attacks another"},
        {"--total", "", "Every cell is attacked, the occupied ones too"},
        {"--blocking", "", "In all the rules, a rider stops at the first piece that it meets"},
        {"--clique", "", "Of every two pieces, one attacks the other"},
        {"--connected", "", "Attacks link all the pieces"},
        {"--acyclic", "", "The attacks between the pieces make no cycle"},
        {"--irredundant", "", "Each piece occupies or attacks a cell that no other does"},
        {"--each-line", "PIECE=RANGE", "Every line of that rider holds so many pieces", apart},
        {"--collinear", "K", "No straight line meets more than K pieces", apart},
        {"--region", "CELLS=RANGE", "These cells hold so many pieces", apart},
        {"--regions", "FILE", "A grid of letters or numbers, each of whose regions holds one piece", apart},
        {"--each-region", "RANGE", "How many pieces each of those holds, if not one", apart},
        {"--within", "CELLS|diagonal|border", "Where pieces may stand", apart},
        {"--minimal", "", "No proper subset keeps the rules"},
        {"--maximal", "", "No proper superset keeps the rules"},
        {"--maximize", "WHAT", "Only the best solutions by covered, the cells occupied or attacked, or by weight"},
        {"--minimize", "WHAT", "The same for the least"},
        {"--weights", "FILE", "A grid of whole numbers"}};
}

CellSets with_rules_as_asked(CellSets problem, const Request& request) {
    using namespace for_rules;
    const auto add = [&](const std::string& option, const std::function<AnyRule(const Request&)>& rule_of) {
        for_each_value(request, option, [&](const Request& one) { problem = problem.where(rule_of(one)); });
    };
    add("--attacks", [](const Request& one) { return rule::attacks(range_of(one, one.text("--attacks"))); });
    add("--cover", [](const Request& one) { return rule::cover(range_of(one, one.text("--cover"))); });
    add("--independent", [](const Request&) { return rule::attacks(exactly(0)); });
    add("--total", [](const Request&) { return rule::cover(at_least(1)); });
    add("--total", [](const Request&) { return rule::attacked(at_least(1)); });
    add("--clique", [](const Request&) { return rule::clique(); });
    add("--connected", [](const Request&) { return rule::connected(); });
    add("--acyclic", [](const Request&) { return rule::acyclic(); });
    add("--irredundant", [](const Request&) { return rule::irredundant(); });
    add("--collinear", [](const Request& one) { return rule::collinear(one.number("--collinear")); });
    add("--each-line", [](const Request& one) {
        const auto [subject, range] = with_range(one, "--each-line", "rook=..2");
        return rule::each_line(subject.piece("--each-line"), range);
    });
    add("--region", [](const Request& one) {
        const auto [subject, range] = with_range(one, "--region", "a1,b2=1");
        return rule::region(cells_named(subject, "--region"), range);
    });
    if (request.has("--each-region") && !request.has("--regions")) detail::fail("--each-region goes with --regions");
    std::vector<CountRange> ranges;
    for_each_value(request, "--each-region",
                   [&](const Request& one) { ranges.push_back(range_of(one, one.text("--each-region"))); });
    if (ranges.empty()) ranges.push_back(exactly(1));
    for_each_value(request, "--regions", [&](const Request& one) {
        const std::string path = one.text("--regions");
        const auto regions = read_regions(board_of(request), request.file(path), request.reading(path));
        for (const CountRange& range : ranges) problem = problem.where(rule::each_region(regions, range));
    });
    for_each_value(request, "--within",
                   [&](const Request& one) { problem = problem.within(cells_named(one, "--within")); });
    if (request.has("--blocking")) problem = problem.blocking();
    if (request.has("--minimal")) problem = problem.minimal();
    if (request.has("--maximal")) problem = problem.maximal();
    return with_objective(problem, request);
}

}  // namespace tabia::cli
