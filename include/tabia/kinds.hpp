// Several kinds of piece on one board, and colourings.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/kinds/verbs.hpp>
#include <tabia/rule.hpp>

#ifndef TABIA_COMPILED
#include <tabia/kinds/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
