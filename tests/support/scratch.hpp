// A temporary folder for a test's files.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <tabia/core/error.hpp>

namespace tabia::testing {

inline std::string contents_of(const std::string& path) { return detail::text(std::ifstream(path).rdbuf()); }

class Scratch {
public:
    Scratch() {
        if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string operator/(const std::string& name) const { return path_ + "/" + name; }
    std::ptrdiff_t entries() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& contents) const {
        std::ofstream(*this / name) << contents;
        return *this / name;
    }

private:
    std::string path_ = std::filesystem::temp_directory_path() / "tabia-XXXXXX";
};

}  // namespace tabia::testing
