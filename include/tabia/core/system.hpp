// What the standard library cannot ask of the operating system. All that differs between systems is in
// system_calls.hpp.
#pragma once

#include <tabia/core/config.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>

namespace tabia::detail::system {

/// The bytes that this process may have.
TABIA_ENTRY std::uint64_t available_memory();
/// The bytes that it has now.
TABIA_ENTRY double resident_memory();
/// The size of a block from `malloc`.
TABIA_ENTRY std::size_t block_size(void* block);
/// A hint for a table that is written at random. It must start on a page.
TABIA_ENTRY void prefer_huge_pages(void* table, std::size_t bytes);

/// A file's name as the user gave it, in the system's own narrow encoding.
TABIA_ENTRY std::filesystem::path path_of(const std::string& name);
/// Whether the names in a folder stand for open descriptors or for devices, and never for files of their own.
TABIA_ENTRY bool holds_no_files(const std::filesystem::path& folder);

// These return null or false on failure, and leave the cause in `errno`.

/// The file is made if it is missing.
TABIA_ENTRY std::FILE* open_to_append(const std::filesystem::path& path);
/// It fails with EEXIST if there is such a file.
TABIA_ENTRY std::FILE* open_new(const std::filesystem::path& path);
/// It fails with EBUSY while another has the file open in this way. The lock dies with its process.
TABIA_ENTRY std::FILE* open_locked(const std::filesystem::path& path);
/// Waits until what was flushed is on the disk.
TABIA_ENTRY bool sync_file(std::FILE* file);
/// The same for the names in a folder, where the system can do that.
TABIA_ENTRY bool sync_folder(const std::filesystem::path& folder);

// These are for the command. The library leaves the streams and signals of its host alone.

/// Whether it is a terminal that is known to understand colours and Unicode.
TABIA_ENTRY bool is_terminal(std::FILE* stream);
/// Standard input and output carry the same bytes on every system.
TABIA_ENTRY void use_binary_streams();
/// A write past the limit on a file's size, and perhaps one to a closed pipe, fails instead of ending the program.
TABIA_ENTRY void survive_failed_writes(bool to_pipes_too);

}  // namespace tabia::detail::system

#ifndef TABIA_COMPILED
#include <tabia/core/system_calls.hpp>
#endif
