// What holds for queens alone.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/queens/constructions.hpp>
#include <tabia/queens/hopfield.hpp>
#include <tabia/queens/problem.hpp>
#include <tabia/queens/verbs.hpp>
#include <tabia/queens/verify.hpp>

#ifndef TABIA_COMPILED
#include <tabia/queens/statistics.hpp>
#endif

#include <tabia/core/epilogue.hpp>
