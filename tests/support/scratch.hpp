// A temporary folder for a test's files.
#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <tabia/core/error.hpp>

namespace tabia::testing {

inline std::string contents_of(const std::string& path) {
    return detail::text(std::ifstream(path, std::ios::binary).rdbuf());
}

class Scratch {
public:
    Scratch() {
        std::random_device random;
        do path_ = (std::filesystem::temp_directory_path() / detail::text("tabia-", random())).string();
        while (!std::filesystem::create_directory(path_));
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string operator/(const std::string& name) const { return path_ + "/" + name; }
    std::ptrdiff_t entries() const {
        return std::distance(std::filesystem::directory_iterator(path_), std::filesystem::directory_iterator());
    }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& contents) const {
        std::ofstream(*this / name, std::ios::binary) << contents;
        return *this / name;
    }

private:
    std::string path_;
};

}  // namespace tabia::testing
