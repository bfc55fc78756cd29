// The tabia command: it parses words, calls the library and prints. No algorithm lives in it.
#include "execution.hpp"

int main(int argc, char** argv) { return tabia::cli::run_command_line(argc, argv); }
