// The one way in which tabia writes a file: whole or not at all.
//
// The text goes to a draft in the same folder, which is synced and then renamed over the file. So a failure, a stop or
// a kill leaves the old file as it was. A pipe or a device has no contents to keep, and is written to, never replaced.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <ostream>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <tabia/core/error.hpp>
#include <tabia/core/system.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// Names the cause that `errno` holds, unless the call worked.
inline void require_written(bool worked, const std::string& path) {
    if (!worked) fail<SystemFailure>("cannot write ", path, ": ", std::generic_category().message(errno));
}

/// The regular file that a path leads to, which need not exist yet. It is empty for a pipe, a device or a folder, and
/// for the name of an open descriptor such as /dev/stdout, whose file belongs to whoever opened it.
inline std::filesystem::path regular_file_at(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;
    std::error_code error;  // A path that cannot be followed fails, with its cause, when it is opened.
    fs::path file = fs::absolute(system::path_of(path), error);
    for (int links = 0; links < most_links && !error && !system::holds_no_files(file.parent_path()); ++links) {
        const fs::path folder = fs::weakly_canonical(file.parent_path(), error);
        if (error || system::holds_no_files(folder)) break;
        file = folder / file.filename();
        const fs::file_type type = fs::symlink_status(file, error).type();
        if (type == fs::file_type::regular || type == fs::file_type::not_found) return file;
        if (type != fs::file_type::symlink) break;
        file = folder / fs::read_symlink(file, error);
    }
    return {};
}

class WholeFile {
public:
    /// When a pipe or a device gets its text.
    enum class Delivery { as_written, when_whole };

    explicit WholeFile(std::string path, Delivery delivery = Delivery::as_written)
        : path_(std::move(path)), target_(regular_file_at(path_)) {
        if (!target_.empty()) {
            start_draft();
            return;
        }
        is_held_back_ = delivery == Delivery::when_whole;
        file_.reset(is_held_back_ ? std::tmpfile() : system::open_to_append(system::path_of(path_)));
        require_written(file_ != nullptr, path_);
    }
    WholeFile(const WholeFile&) = delete;
    WholeFile& operator=(const WholeFile&) = delete;

    /// Takes back all that was written since the last `publish`.
    ~WholeFile() {
        file_.reset();
        std::error_code ignored;
        if (!draft_.empty())
            forget_draft(true);
        else if (!target_.empty() && written_ > published_)
            std::filesystem::resize_file(target_, published_, ignored);
    }

    void write(std::string_view part) {
        if (!file_) file_.reset(system::open_to_append(target_));
        require_written(file_ != nullptr, path_);
        written_ += part.size();
        require_written(std::fwrite(part.data(), 1, part.size(), file_.get()) == part.size(), path_);
        flush();
    }

    /// For another library to write to. Its failures show at the next `flush`.
    std::FILE* handle() const { return file_.get(); }
    void flush() const { require_written(std::fflush(file_.get()) == 0 && std::ferror(file_.get()) == 0, path_); }

    /// Makes what has been written the contents of the file. Later writes are added to it in the same way.
    void publish() {
        if (!file_) return;
        flush();
        if (is_held_back_) deliver();
        if (target_.empty()) return;
        require_written(system::sync_file(file_.get()), path_);
        published_ = written_;
        if (draft_.empty()) return;
        // A long run gives others time to put something else there.
        if (regular_file_at(path_) != target_) fail<SystemFailure>("cannot write ", path_, ": it is no longer a file");
        // Windows renames no open file.
        require_written(std::fclose(file_.release()) == 0, path_);
        std::error_code error;
        std::filesystem::rename(draft_, target_, error);
        if (error) fail<SystemFailure>("cannot replace ", path_, ": ", error.message());
        forget_draft(false);
        require_written(system::sync_folder(target_.parent_path()), path_);
    }

    /// For a program that is about to end without running its destructors.
    static void remove_all_drafts() {
        const std::scoped_lock lock(drafts().mutex);
        std::error_code ignored;
        for (const std::filesystem::path& draft : drafts().paths) std::filesystem::remove(draft, ignored);
    }

private:
    struct Drafts {
        std::mutex mutex;
        std::set<std::filesystem::path> paths;
    };
    static Drafts& drafts() {
        static Drafts all;
        return all;
    }

    void start_draft() {
        namespace fs = std::filesystem;
        std::error_code ignored;  // Some file systems have no permissions to copy.
        const fs::file_status old = fs::status(target_, ignored);
        // Renaming would get round a file that its owner has made read-only.
        if (fs::exists(old)) require_written(OpenFile(system::open_to_append(target_)) != nullptr, path_);
        const std::scoped_lock lock(drafts().mutex);
        for (unsigned number = 0; !file_; ++number) {
            draft_ = target_.parent_path() / text(".tabia-draft-", number);
            file_.reset(system::open_new(draft_));
            require_written(file_ || errno == EEXIST, path_);
        }
        drafts().paths.insert(draft_);
        if (fs::exists(old)) fs::permissions(draft_, old.permissions(), ignored);
    }

    void forget_draft(bool removes) {
        const std::scoped_lock lock(drafts().mutex);
        std::error_code ignored;
        if (removes) std::filesystem::remove(draft_, ignored);
        drafts().paths.erase(std::exchange(draft_, {}));
    }

    void deliver() {
        const OpenFile held = std::exchange(file_, OpenFile(system::open_to_append(system::path_of(path_))));
        require_written(file_ != nullptr, path_);
        is_held_back_ = false;
        require_written(std::fseek(held.get(), 0, SEEK_SET) == 0, path_);
        std::vector<char> block(1 << 16);
        while (const std::size_t size = std::fread(block.data(), 1, block.size(), held.get()))
            write({block.data(), size});
        require_written(std::ferror(held.get()) == 0, path_);
    }

    std::string path_;
    std::filesystem::path target_;  ///< Empty for a pipe or a device.
    std::filesystem::path draft_;   ///< Empty once it is published.
    OpenFile file_;                 ///< Null after the renaming, until more is written.
    bool is_held_back_ = false;
    std::uint64_t written_ = 0;
    std::uint64_t published_ = 0;
};

inline void write_whole_file(const std::string& path, std::string_view contents) {
    WholeFile file(path);
    file.write(contents);
    file.publish();
}

/// A stream that hands its text on in blocks. What the receiver throws reaches the writer.
class BlockStream : private std::streambuf, public std::ostream {
public:
    /// A block is shorter than this only when the stream is flushed.
    static constexpr std::size_t block_size = 1 << 16;

    explicit BlockStream(std::function<void(std::string_view)> receive)
        : std::ostream(static_cast<std::streambuf*>(this)), receive_(std::move(receive)) {
        exceptions(badbit);
        setp(block_.data(), block_.data() + block_.size());
    }

private:
    int sync() override {
        const std::string_view filled(pbase(), static_cast<std::size_t>(pptr() - pbase()));
        setp(pbase(), epptr());
        if (!filled.empty()) receive_(filled);
        return 0;
    }
    int overflow(int letter) override {
        sync();
        return letter == EOF ? 0 : sputc(static_cast<char>(letter));
    }

    std::function<void(std::string_view)> receive_;
    std::vector<char> block_ = std::vector<char>(block_size);
};

}  // namespace tabia::detail
