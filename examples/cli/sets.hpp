// What the commands about sets of pieces share: their words, and turning each verb into an answer.
#pragma once

#include <tabia/placement.hpp>

#include "counting.hpp"
#include "statistics.hpp"

#ifdef TABIA_HAS_CADICAL
#include <tabia/backend/cadical.hpp>
#endif

namespace tabia::cli {

inline std::vector<Word> set_words() {
    return std::vector<Word>{{"--given", "CELLS", "Pieces that every solution includes", ','}} + graph_word() +
           verb_words();
}

inline Word proof_word() {
    return {"--proof", "FILE", "With --method sat, write a DRAT proof here and its formula to FILE.cnf"};
}

inline std::vector<Word> method_words() {
    return {{"--by-size", "", "How many solutions of each size"},
            {"--method", "NAME", "auto, formula, rows, lines, matching, clusters, recurrence, sweep, search or sat"},
            proof_word()};
}

/// With the symmetries and the method that are asked for.
template <class Problem>
Problem solved_as_asked(const Problem& given, const Request& request) {
    const Problem problem = fixed_as_asked(given, request);
    if (request.keyword("--method") == "sat") {
#ifdef TABIA_HAS_CADICAL
        return problem.by(cadical(request.has("--proof") ? request.words.at("--proof") : ""));
#else
        detail::fail<Unsupported>("this tabia was built without CaDiCaL; install libcadical-dev and build it again");
#endif
    }
    if (request.has("--proof")) detail::fail("--proof goes with --method sat");
    using enum SetMethod;
    return problem.by(
        request.choice("--method", {automatic, formula, rows, lines, matching, clusters, recurrence, sweep, search}));
}

/// `make(board, piece)` or `make(graph)`, narrowed by the words that all these commands have.
template <class Make>
auto set_problem(const Request& request, Make make) {
    const auto problem = [&] {
        if (request.is_on_graph()) {
            const MoveGraph& graph = request.graph();
            return make(graph).given(request.has("--graph") ? request.cells("--given", graph.shape())
                                                            : request.setup().given);
        }
        const AnyPiece piece = request.piece();
        const auto [board, given] = request.setup();
        return make(board, piece).given(given);
    }();
    return solved_as_asked(problem, request);
}

/// The word after `--pieces`, or the usual one.
inline std::string pieces_word(const Request& request, const std::string& usual) {
    std::string word = request.keyword("--pieces", request.has("--by-size") ? "any" : usual);
    if (request.has("--by-size") && word != "any")
        detail::fail("--by-size counts every size, so it does not go with --pieces ", word);
    return word;
}

/// An optimum in words, such as `5 pieces`.
using Unit = std::function<std::string(std::int64_t)>;

inline Unit counting(const std::string& noun) {
    return [noun](std::int64_t value) { return counted(value, noun); };
}

inline void show(Answer& answer, const Request& request, const detail::Arena& arena, const WalledPlacement& placement) {
    const bool adds_walls = request.has("--add-walls");
    if (request.has_vertex_names())
        answer.json["cells"] = request.json_of(placement.pieces);
    else
        answer.long_values["cells"] = [cells = placement.pieces](std::ostream& out) { write_json(out, cells); };
    if (adds_walls) answer.json["walls"] = to_json(placement.walls);
    answer.details = [=, &request, shape = arena.shape()](std::ostream& out) {
        out << request.names_of(shape, placement.pieces)
            << (adds_walls ? "  walls " + names_of(shape, placement.walls) : "") << '\n';
    };
    if (arena.origin() == nullptr || (request.format == "text" && detail::volume(arena.shape()) > most_printed_cells))
        return;
    answer.figure = [=, &request, letter = request.letter()] {
        Figure figure(request.has("--complement") ? request.setup().board : arena.origin()->board);
        figure.added_walls = placement.walls;
        return figure.place(placement.pieces, letter);
    };
}

inline void show(Answer& answer, const Request& request, const detail::Arena& arena, const Cells& pieces) {
    show(answer, request, arena, WalledPlacement{pieces, {}});
}

/// Prints each solution of a list or a sample as it comes.
template <class Stage, class Problem>
Answer answer_listing(const Request& request, const Stage& arena, const Problem& problem) {
    const auto emit = [&](const typename Problem::Solution& solution, std::size_t orbit = 0) {
        Answer line;
        show(line, request, arena, solution);
        if (orbit != 0) {
            line.json["orbit"] = orbit;
            line.details = [orbit, rest = line.details](std::ostream& out) {
                rest(out << "orbit of " << orbit << ": ");
            };
        }
        request.emit(line);
    };
    const auto ended = [](const Outcome& outcome) { return Answer(outcome); };
    if (verb_of(request) == Verb::list) return ended(for_each(problem, emit, request.control()));
    if (verb_of(request) == Verb::list_orbits) return ended(for_each_orbit(problem, emit, request.control()));
    const auto drawn = sample(problem, request.number("--sample", 1, most_samples), request.control());
    const detail::Budget budget = request.budget();
    for (std::size_t at = 0; drawn.is_solved() && at < drawn.value().size(); ++at) {
        budget.check();
        emit(drawn.value()[at]);
    }
    return ended(drawn);
}

/// The answer to a verb, once any optimum is settled.
template <class Stage, class Problem>
Answer answer_verb(const Request& request, const Stage& arena, const Problem& problem) {
    const Verb verb = verb_of(request);
    if (verb == Verb::count) return count_answer(request, problem);
    if (verb == Verb::orbits) return Answer(count_orbits(problem, request.control()));
    if (verb == Verb::find) {
        const auto found = find(problem, request.control());
        Answer answer(found);
        if (found.is_solved()) show(answer, request, arena, found.value());
        return answer;
    }
    if (verb == Verb::frequencies) {
        if constexpr (requires { frequencies(problem); })
            return frequencies_answer(request, frequencies(problem, request.control()));
        else
            detail::fail<Unsupported>("every cell has a colour, so colourings have no --frequencies");
    }
    if (verb != Verb::by_size) return answer_listing(request, arena, problem);
    if constexpr (requires { count_by_size(problem); }) {
        const auto counts = count_by_size(problem, request.control());
        Answer answer(counts);
        if (!counts.is_solved()) return answer;
        answer.json["by_size"] = Json::array();
        const detail::Budget budget = request.budget();
        for (const Count& term : counts.value()) {
            budget.check();
            const std::string digits = term.str();
            answer.summary +=
                detail::text(answer.summary.empty() ? "" : "\n", answer.json["by_size"].size(), ": ", digits);
            answer.json["by_size"].push_back(digits);
        }
        answer.json["count"] = detail::sum_of(counts.value()).str();
        return answer;
    } else {
        detail::fail<Unsupported>("--by-size does not go with this question");
    }
}

/// Finds the optimum with `optimize(control)`; then, unless one solution was asked for, puts the verb to
/// `at(optimum)`.
template <class Stage, class Optimize, class At>
Answer answer_optimum(const Request& request, const Stage& arena, const Unit& unit, Optimize optimize, At at) {
    const detail::Budget budget(
        request.control(), verb_of(request) == Verb::count ? detail::Splitting::allowed : detail::Splitting::refused);
    Control first = budget.remainder();
    first.progress = request.limits.progress;
    const auto optimum = optimize(first);
    Answer answer(optimum);
    // Other ranks may have gone on to the count.
    if (optimum.status() == Status::stopped && request.limits.device) request.limits.device->withdraw();
    if (request.has("--proof") && optimum.is_solved() && optimum.method() != "sat")
        request.remark("tabia: a limit was reached before the SAT solver had finished, so there is no proof");
    if (optimum.status() == Status::stopped || verb_of(request) == Verb::find) {
        if (optimum.is_solved()) answer.summary = unit(optimum.value());
        if (optimum.bounds().best) show(answer, request, arena, *optimum.bounds().best);
        return answer;
    }
    answer = answer_verb(request, arena, at(optimum));
    answer.is_optimum = true;
    if (answer.status == Status::stopped) answer.set_bounds(optimum.bounds().lower, optimum.bounds().upper);
    if (answer.status == Status::stopped || !optimum.is_solved()) return answer;
    answer.set_value(optimum.value());
    if (!answer.summary.empty())
        answer.summary =
            unit(optimum.value()) + (verb_of(request) == Verb::by_size ? "; ways:\n" : "; ways: ") + answer.summary;
    return answer;
}

/// The answer in `--format cnf` or `lp`, if one was asked for.
template <class Question>
std::optional<Answer> as_program(const Request& request, const Question& question) {
    if (request.format != "cnf" && request.format != "lp") return std::nullopt;
    Answer answer;
    if (request.format == "cnf")
        answer.formatted = [cnf = encode(question, request.budget())](std::ostream& out) { out << cnf; };
    else
        answer.formatted = [question, &request](std::ostream& out) { write_program(out, question, request.budget()); };
    return answer;
}

/// Adds to the check of a solution what it shows of an optimum. The solution reaches `reached`, which must be any
/// stated value and the `bound` on its own side, and must not pass the bound on the other. `optimality` is the claim
/// that nothing is better, which a solved answer makes if its question asks for an optimum.
inline Check with_optimum(Check check, const Json& answer, const std::string& bound, std::ptrdiff_t reached,
                          bool is_optimum, const std::string& optimality) {
    const std::string other = bound == "lower" ? "upper" : "lower";
    for (const std::string& key : {std::string("value"), bound, other}) {
        if (!check.verdict || !answer.contains(key)) continue;
        if (key != other ? answer[key] != reached : other == "upper" ? answer[key] < reached : answer[key] > reached)
            check.verdict = detail::faulty("the ", key, key == "value" ? "" : " bound", " is given as ",
                                           answer[key].dump(), ", but the solution shown reaches ", reached);
    }
    check.keys.insert(check.keys.end(), {"value", bound});
    if (answer.contains("value") || (is_optimum && answer.value("status", "") == "solved"))
        check.unchecked = optimality;
    return check;
}

}  // namespace tabia::cli
