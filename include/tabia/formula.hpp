// Recurrences, generating functions and quasi-polynomials for a family of problems.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/formula/verbs.hpp>

#ifndef TABIA_COMPILED
#include <tabia/formula/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
