#include <doctest/doctest.h>

#include <map>
#include <tabia/kriegspiel.hpp>
#include <tabia/kriegspiel/pen.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

/// The least worst case, or 0 if there is no sure mate. The strategy is replayed.
int verified_length(const Kriegspiel& position) {
    const auto shortest = minimize(position);
    if (shortest.status() == Status::none) return 0;
    const KriegspielVerdict verdict = verify(position, shortest.witness()).value();
    CHECK_EQ(verdict.fault, "");
    CHECK_EQ(verdict.moves, shortest.value());
    return verdict.moves;
}

/// Lists every belief that can arise, by the plain referee, and relaxes their values until none falls.
class ForwardSearch {
public:
    static constexpr int never = 1000;

    explicit ForwardSearch(const Kriegspiel& start) {
        number_of(start);
        while (tries_.size() < positions.size()) tries_.push_back(tries_from(positions[tries_.size()]));
        values.assign(positions.size(), never);
        for (bool fell = true; std::exchange(fell, false);)
            for (std::size_t number = positions.size(); number-- > 0;)
                for (const Outcomes& outcomes : tries_[number]) {
                    int worst = 1;
                    for (const auto& [next, cost] : outcomes) worst = std::max(worst, cost + values[next]);
                    fell |= worst < values[number];
                    values[number] = std::min(values[number], worst);
                }
    }

    std::vector<Kriegspiel> positions;
    std::vector<int> values;

private:
    using Outcomes = std::vector<std::pair<std::size_t, int>>;

    std::size_t number_of(const Kriegspiel& position) {
        const auto [entry, is_new] =
            numbers_.try_emplace({scene_of(position).squares, believed_in(position)}, positions.size());
        if (is_new) positions.push_back(position);
        return entry->second;
    }

    std::vector<Outcomes> tries_from(const Kriegspiel position) {  // NOLINT(performance-*): the list may move.
        const detail::krieg::Scene& scene = scene_of(position);
        std::vector<Outcomes> tries;
        for (std::size_t man = 0; man < scene.men; ++man)
            for (int square = 0; square < scene.rows * scene.columns; ++square) {
                const detail::krieg::Try made{man, {square / scene.columns, square % scene.columns}};
                if (!scene.allows(made) || !belief_after(scene.after(made), believed_in(position))) continue;
                const PieceMove move = move_of(scene, made);
                Outcomes& outcomes = tries.emplace_back();
                for (const Announcement said : answers_to(position, move))
                    if (said != Announcement::mate)
                        outcomes.emplace_back(number_of(*after(position, move, said)),
                                              said == Announcement::no ? 0 : 1);
            }
        return tries;
    }

    std::map<std::pair<std::array<detail::krieg::Point, 3>, detail::krieg::Points>, std::size_t> numbers_;
    std::vector<std::vector<Outcomes>> tries_;
};

}  // namespace

TEST_CASE("the least worst cases on small squares") {
    const std::map<std::string, std::array<int, 3>> lengths{
        {"Ka1 Qb2", {7, 6, 10}}, {"Kb2 Ra1", {5, 10, 15}}, {"Kb4 Bb3 Bc3", {10, 10, 17}}, {"Ka1 Bb1 Nb2", {12, 0, 27}}};
    for (const auto& [white, expected] : lengths)
        for (int side = 4; side <= 6; ++side)
            CHECK_EQ(verified_length(kriegspiel(square(side), white)), expected[side - 4]);
    CHECK_EQ(verified_length(kriegspiel(square(4), "Ka1 Qb2").announcing(Announce::direction)), 6);
    CHECK_EQ(verified_length(kriegspiel(square(7), "Ka1 Qb2").announcing(Announce::direction)), 14);
    CHECK_EQ(verified_length(kriegspiel(square(8), "Kb2 Ra1")), 26);
    CHECK_EQ(verified_length(kriegspiel(square(8), "Kb4 Bb3 Bc4")), 0);
}

TEST_CASE("the longest mates") {
    CHECK_EQ(maximize(KriegspielEnding(square(8), "KQ", Announce::direction)).value(), 18);
    const auto rook_ending = maximize(KriegspielEnding(square(8), "KR"));
    CHECK_EQ(rook_ending.value(), 37);
    CHECK_EQ(verified_length(rook_ending.witness()), 37);
    CHECK_EQ(maximize(KriegspielEnding(square(5), "KN")).status(), Status::none);
}

TEST_CASE("the table agrees with a forward search over beliefs, from random starts") {
    detail::Random random(3);
    const std::array<std::string, 6> endings{"KQ", "KR", "KBB", "KBN", "KRN", "KRR"};
    std::size_t won = 0;
    for (std::size_t trial = 0; trial < 22; ++trial) {
        const std::string& letters = endings[trial % endings.size()];
        const Grid board = letters.size() == 2 ? rectangle(3 + random.below(3), 4 + random.below(2))
                                               : rectangle(3 + random.below(2), trial < 21 ? 3 : 4);
        Cells cells;
        detail::for_each_cell(board.shape(), [&](const Cell& cell) { cells.push_back(cell); });
        std::optional<Kriegspiel> start;
        while (!start) {
            random.shuffle(cells);
            std::vector<WhiteMan> white;
            for (const char letter : letters) white.push_back({letter, cells[white.size()]});
            if (testing::refusal([&] { (void)Kriegspiel(board, white); }).find("belief is empty") == std::string::npos)
                start =
                    Kriegspiel(board, white).announcing(random.below(2) == 0 ? Announce::check : Announce::direction);
        }
        const ForwardSearch search(*start);
        const KriegspielTable table = solve(KriegspielEnding(*start)).value();
        int wrong = 0;
        for (std::size_t number = 0; number < search.positions.size(); ++number) {
            wrong +=
                table.moves_to_mate(search.positions[number]).value_or(ForwardSearch::never) != search.values[number]
                    ? 1
                    : 0;
            won += search.values[number] < ForwardSearch::never ? 1 : 0;
        }
        CAPTURE(trial);
        CHECK_EQ(wrong, 0);
    }
    CHECK_GT(won, 10'000);
}

TEST_CASE("boards of two and four words agree with their transposes") {
    CHECK_EQ(verified_length(kriegspiel(rectangle(5, 13), "Kb2 Ra1")),
             verified_length(kriegspiel(rectangle(13, 5), "Kb2 Ra1")));
    const int length = verified_length(kriegspiel(rectangle(9, 15), "Kc3 Qe4", CellList{"a1", "a2"}));
    CHECK_GT(length, 1);
    CHECK_EQ(verified_length(kriegspiel(rectangle(15, 9), "Kc3 Qd5", CellList{"a1", "b1"})), length);
}

TEST_CASE("the restricted search gives a true bound, and limits give a lower one") {
    const Kriegspiel position = kriegspiel(square(7), "Kb4 Bb3 Bc3");
    const KriegspielStrategy quick = find(position, {.threads = 1}).value();
    CHECK_GE(quick.moves, 22);
    CHECK_EQ(verify(position, quick).value().moves, quick.moves);
    CHECK_EQ(find(position, {.threads = 3}).value().nodes.size(), quick.nodes.size());
    CHECK_EQ(find(kriegspiel(square(5), "Ka1 Bb1 Nb2")).status(), Status::stopped);

    const auto stopped = minimize(kriegspiel(square(8), "Ka1 Bb1 Nb2"), {.memory_limit = 6 << 20});
    CHECK_MENTIONS(stopped.reason(), "memory limit");
    CHECK_GT(stopped.bounds().lower, 1);
    CHECK_EQ(minimize(kriegspiel(square(16), "Ka1 Bb1 Nb2"), {.time_limit = Seconds(0.05)}).status(), Status::stopped);
}
