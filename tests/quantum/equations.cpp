#include <tabia/graph/move_graph.hpp>
#include <tabia/piece.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

std::string solved(const char* text, int most = 7) {
    std::string points;
    for (const Step& point : equation(text).solutions(most, most))
        points += detail::text(points.empty() ? "" : " ", point);
    return points;
}

template <class Some, class Other>
bool move_alike(const Some& some, const Other& other, const Shape& shape) {
    return detail::moves_of(some, shape) == detail::moves_of(other, shape);
}

}  // namespace

TEST_CASE("the solutions of an equation") {
    CHECK_EQ(solved("y=x^2+1"), "0,1 1,2 2,5");
    CHECK_EQ(solved(" X^2 + Y^2 = 25 "), "0,5 3,4 4,3 5,0");
    CHECK_EQ(solved("xy=6"), "1,6 2,3 3,2 6,1");
    CHECK_EQ(solved("y=2(x-1)(x-2) and x!=2"), "0,4 1,0 3,4");
    CHECK_EQ(solved("y=-x^2+4"), "0,4 1,3 2,0");
    CHECK_EQ(solved("y=2^x^2"), "0,1 1,2");
    CHECK_EQ(solved("y=7-x-x-1"), "0,6 1,4 2,2 3,0");
    CHECK_EQ(solved("x>=7 and y<1 or x>6 and y>6"), "7,0 7,7");
}

TEST_CASE("arithmetic is exact, and what is undefined is no solution") {
    CHECK_EQ(solved("y=x/2"), "2,1 4,2 6,3");
    CHECK_EQ(solved("y=x/2*2", 2), "1,1 2,2");
    CHECK_EQ(solved("y=4/(x-1)"), "2,4 3,2 5,1");
    CHECK_EQ(solved("y/(0-1)>0-1", 1), "1,0");
    CHECK_EQ(solved("y=4x^-1"), "1,4 2,2 4,1");
    CHECK_EQ(solved("y=2^(x/2)"), "0,1 2,2 4,4");
    CHECK_EQ(solved("x/0=y/0"), "");
    CHECK_EQ(solved("x^200+1=y^200+1", 3), "1,1 2,2 3,3");
    CHECK_EQ(solved("y=2^64x"), "");  // It is 0 in a machine word.
    CHECK_EQ(solved("y=(0-9223372036854775807-1)/(0-1)"), "");
    CHECK_EQ(solved("y=2^x", 100), "0,1 1,2 2,4 3,8 4,16 5,32 6,64");
    CHECK_REFUSED(solved("y=9^9^9"), "bits");
}

TEST_CASE("errors in an equation give their position") {
    CHECK_REFUSED(equation(""), "position 1");
    CHECK_REFUSED(equation("y=x^"), "position 5");
    CHECK_REFUSED(equation("y=z"), "position 3");
    CHECK_REFUSED(equation("x+y"), "position 4: expected an operator, or one of =");
    CHECK_REFUSED(equation("y=(x+1"), "position 7");
    CHECK_REFUSED(equation("y=x=1"), "position 4");
    CHECK_REFUSED(equation("y=1.5"), "position 4");
    CHECK_REFUSED(equation("y=99999999999999999999"), "too large");
    CHECK_REFUSED(equation("y=" + std::string(100, '(')), "nested");
    CHECK_REFUSED(equation("y=" + std::string(300, 'x')), "at most 256");
    CHECK_REFUSED(equation("y=x").moves({100'000, 100'000}), "points at most");
    CHECK_REFUSED(equation("x=x").moves({1000, 1000}), "solutions");
}

TEST_CASE("an equation is a piece like any other") {
    CHECK(move_alike(equation("xy=2"), knight, {8, 8}));
    CHECK(move_alike(equation("xy=2"), knight, {4, 5, 6}));
    CHECK(move_alike(equation("x+y=2"), leaper(2), {9}));
    CHECK(move_alike(equation("y=x^2+1"), wazir | knight | leaper(2, 5), {8, 8}));
    CHECK(move_alike(equation([](auto x) { return x * x + 1; }), equation("y=x^2+1"), {30, 7}));
    CHECK(move_alike(equation([](auto x, auto y) { return x * x + y * y == 25; }), leaper(5) | leaper(3, 4), {8, 8}));
    CHECK(move_alike(parse_piece("ferz+ Equation:y=x^2+1"), king | knight, {4, 4}));
    CHECK_EQ(move_graph(rectangle(3, 8), equation("y=x")).arc_count(), move_graph(rectangle(3, 8), bishop).arc_count());
    CHECK_REFUSED(parse_piece("equation:y=x+king"), "position 5");
}
