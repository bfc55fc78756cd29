// Pieces: leapers, riders, compounds and their text.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/piece/betza.hpp>
#include <tabia/piece/chess_piece.hpp>
#include <tabia/piece/equation.hpp>
#include <tabia/piece/equation_text.hpp>
#include <tabia/piece/equation_value.hpp>
#include <tabia/piece/parse.hpp>
#include <tabia/piece/piece.hpp>

#include <tabia/core/epilogue.hpp>
