// What holds for queens alone.
#pragma once

#include <tabia/queens/completion.hpp>
#include <tabia/queens/constructions.hpp>
#include <tabia/queens/count.hpp>
#include <tabia/queens/cube.hpp>
#include <tabia/queens/extra.hpp>
#include <tabia/queens/find.hpp>
#include <tabia/queens/hopfield.hpp>
#include <tabia/queens/local_search.hpp>
#include <tabia/queens/problem.hpp>
#include <tabia/queens/rows.hpp>
#include <tabia/queens/verify.hpp>
