// Sets of pieces under any rules, and their verbs.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/rule.hpp>
#include <tabia/sets/laws.hpp>
#include <tabia/sets/verbs.hpp>

#ifndef TABIA_COMPILED
#include <tabia/sets/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
