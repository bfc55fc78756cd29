// Printing answers.
#pragma once

#include "command.hpp"

namespace tabia::cli {

/// Prints a whole answer in the request's format.
void print(const Request& request, const Answer& answer);

/// Prints the answers for successive n as the rows of a table, a CSV file or a b-file.
class SeriesPrinter {
public:
    void print(const Request& request, const Answer& answer);

private:
    std::vector<std::string> columns_;
};

/// Draws a bar on standard error. The terminal's line is cleared again before anything else is printed.
void show_progress(const Progress& progress);
void clear_progress();

}  // namespace tabia::cli
