// Rules for sets of pieces: the library's, and what one of your own must have.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/rule/objective.hpp>
#include <tabia/rule/rules.hpp>

#ifndef TABIA_COMPILED
#include <tabia/rule/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
