// What the standard library cannot ask of the operating system.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>

namespace tabia::detail::system {

/// The bytes that this process may have.
inline std::uint64_t available_memory() {
    auto bytes =
        static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    if (rlimit cap{}; getrlimit(RLIMIT_AS, &cap) == 0) bytes = std::min<std::uint64_t>(bytes, cap.rlim_cur);
    if (std::uint64_t cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) bytes = std::min(bytes, cap);
    return bytes;
}

/// The bytes that it has now.
inline double resident_memory() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// The functions on files return false or null on failure, and leave the cause in `errno`.

/// Waits until what was flushed is on the disk.
inline bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

/// The same for the names in a folder, where the file system can do that.
inline bool sync_folder(const std::string& path) {
    const int folder = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return errno == EACCES;
    const bool worked = fsync(folder) == 0 || errno == EINVAL;
    close(folder);
    return worked;
}

/// Takes a lock that lasts until the file is closed or the process dies.
inline bool try_lock(std::FILE* file) {
    struct stat held{};
    // A lock on a file that its last holder has just removed guards nothing.
    return fcntl(fileno(file), F_SETFD, FD_CLOEXEC) == 0 && flock(fileno(file), LOCK_EX | LOCK_NB) == 0 &&
           fstat(fileno(file), &held) == 0 && held.st_nlink > 0;
}

}  // namespace tabia::detail::system
