// The checkpoint file: which turns of which job are done, and their sum. docs/long-runs.md gives the format.
//
// A new version is written beside the file, synced, and renamed over it, so the file is whole at every
// moment. A lock on a third file keeps out a second writer, and dies with its process.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>
#include <tabia/core/count.hpp>
#include <tabia/core/words.hpp>
#include <tabia/engine/job.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// How far a job has come.
struct JobRecord {
    std::uint64_t fingerprint = 0;
    std::uint64_t tasks = 0;
    Turns share{};              ///< The turns that this run is to do: all, or one shard's.
    std::vector<Turns> done{};  ///< In order, with gaps between.
    Count sum{};
};

inline std::string checksum_line(std::string_view body) {
    boost::crc_32_type crc;
    crc.process_bytes(body.data(), body.size());
    return text("crc32 ", crc.checksum(), '\n');
}

inline std::string to_text(const JobRecord& record) {
    std::string body = text("tabia-checkpoint 1\njob ", record.fingerprint, "\ntasks ", record.tasks, "\nshare ",
                            record.share.begin, ' ', record.share.end, "\nsum ", record.sum, '\n');
    for (const Turns& turns : record.done) body += text("done ", turns.begin, ' ', turns.end, '\n');
    return body + checksum_line(body);
}

/// `source` names the text in errors.
inline JobRecord parse_job_record(std::string_view contents, const std::string& source) {
    const auto words = tokens(contents);
    if (words.size() < 2 || words[0] != "tabia-checkpoint") fail(source, " is not a tabia checkpoint");
    if (words[1] != "1")
        fail(source, " is a checkpoint of version ", in_quotes(words[1]), ", and this tabia reads version 1");
    const auto require = [&](bool sound) {
        if (!sound) fail(source, " is damaged: its contents do not match its checksum");
    };
    require(words.size() >= 13 && (words.size() - 13) % 3 == 0 && words[10].size() < 100'000 &&
            std::ranges::all_of(words[10], is_digit) && (words[10][0] != '0' || words[10].size() == 1));
    const auto number = [&](std::size_t word) { return to_number<std::uint64_t>(words[word]).value_or(0); };
    JobRecord record{.fingerprint = number(3),
                     .tasks = number(5),
                     .share = {number(7), number(8)},
                     .sum = Count(std::string(words[10]))};
    std::uint64_t reached = record.share.begin;
    for (std::size_t word = 11; word + 2 < words.size(); word += 3) {
        const Turns turns = record.done.emplace_back(Turns{number(word + 1), number(word + 2)});
        require(reached <= turns.begin && turns.begin < turns.end && turns.end <= record.share.end);
        reached = turns.end;
    }
    // Comparing words, not bytes, lets a file through whose line ends were changed in transit.
    require(tokens(to_text(record)) == words);
    return record;
}

class CheckpointFile {
public:
    explicit CheckpointFile(std::string path) : path_(std::move(path)), lock_(path_ + ".lock", O_WRONLY | O_CREAT) {
        struct stat held{};
        // A lock on a file that its last holder has just removed guards nothing.
        if (flock(lock_.number, LOCK_EX | LOCK_NB) != 0 || fstat(lock_.number, &held) != 0 || held.st_nlink == 0)
            fail<SystemFailure>("the checkpoint ", path_, " is in use by another run");
    }
    CheckpointFile(const CheckpointFile&) = delete;
    CheckpointFile& operator=(const CheckpointFile&) = delete;
    ~CheckpointFile() { unlink((path_ + ".lock").c_str()); }

    /// Nothing if there is no such file yet.
    std::optional<JobRecord> read() const {
        constexpr off_t largest = 1 << 24;
        struct stat status{};
        if (stat(path_.c_str(), &status) != 0 && errno == ENOENT) return std::nullopt;
        if (!S_ISREG(status.st_mode) || status.st_size > largest) fail(path_, " is not a tabia checkpoint");
        const std::ifstream in(path_);
        require(!in.fail(), "read", path_);
        return parse_job_record(text(in.rdbuf()), path_);
    }

    void write(const JobRecord& record) const {
        const std::string draft = path_ + ".new";
        const std::string contents = to_text(record);
        try {
            const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
            for (std::string_view left = contents; !left.empty();) {
                const ssize_t written = ::write(file.number, left.data(), left.size());
                require(written > 0, "write", draft);
                left.remove_prefix(static_cast<std::size_t>(written));
            }
            require(fsync(file.number) == 0, "sync", draft);
            require(std::rename(draft.c_str(), path_.c_str()) == 0, "replace", path_);
        } catch (const SystemFailure&) {
            unlink(draft.c_str());
            throw;
        }
        const Descriptor folder(path_.substr(0, path_.rfind('/') + 1) + ".", O_RDONLY);
        require(fsync(folder.number) == 0 || errno == EINVAL, "sync the folder of",
                path_);  // Some file systems cannot.
    }

private:
    static void require(bool worked, const char* action, const std::string& path) {
        if (!worked) fail<SystemFailure>("cannot ", action, " ", path, ": ", std::generic_category().message(errno));
    }

    struct Descriptor {
        Descriptor(const std::string& path, int flags) : number(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
            require(number >= 0, "open", path);
        }
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor() { close(number); }
        int number;
    };

    std::string path_;
    Descriptor lock_;
};

}  // namespace tabia::detail
