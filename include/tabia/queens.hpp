// What holds for queens alone.
#pragma once

#include <tabia/queens/count.hpp>
#include <tabia/queens/problem.hpp>
#include <tabia/queens/rows.hpp>
#include <tabia/queens/verify.hpp>
