// Printing answers.
#pragma once

#include <set>

#include "command.hpp"

namespace tabia::cli {

/// Prints a whole answer in the request's format.
void print(const Request& request, const Answer& answer);

/// Prints the answers for successive n as the rows of a table, a CSV file or a b-file.
class SeriesPrinter {
public:
    /// As in the OEIS, the terms of a triangle are numbered from the n of its first row.
    explicit SeriesPrinter(int first_n) : next_index_(first_n) {}

    void print(const Request& request, const Answer& answer);
    void finish(const Request& request) const;

private:
    std::vector<std::string> columns_;
    std::set<std::string> methods_;
    std::int64_t next_index_;
};

/// Draws a bar on standard error. The terminal's line is cleared again before anything else is printed.
void show_progress(const Progress& progress);
void clear_progress();

}  // namespace tabia::cli
