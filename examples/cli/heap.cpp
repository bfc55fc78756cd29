#include "heap.hpp"

#include <array>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <memory>
#include <new>
#include <tabia/core/budget.hpp>

namespace tabia::cli {
namespace {

/// Room for what the solvers do not charge, so that as a rule they meet the limit first.
constexpr std::uint64_t slack = 16 << 20;
/// A thread adds up the accounts each time that it has taken this much.
constexpr std::size_t bytes_between_sums = 1 << 18;

/// Each thread books to one of several accounts, so that threads seldom contend.
struct alignas(64) Account {
    std::atomic<std::int64_t> bytes{0};
};
std::array<Account, 64> accounts;
std::atomic<std::size_t> next_account{0};
std::atomic<std::uint64_t> heap_limit{std::uint64_t{1} << 62};

struct HeapFull : std::bad_alloc, detail::Stopped {
    explicit HeapFull(detail::Stopped stopped) : Stopped(std::move(stopped)) {}
};

void book(void* block, int sign) {
    thread_local const std::size_t own = next_account++ % accounts.size();
    const auto bytes = static_cast<std::int64_t>(detail::system::block_size(block) + sizeof(void*));
    accounts[own].bytes.fetch_add(sign * bytes, std::memory_order_relaxed);
}

void require_room(std::size_t size) {
    thread_local std::size_t left_until_sum = 0;
    if (size < left_until_sum) {
        left_until_sum -= size;
        return;
    }
    left_until_sum = bytes_between_sums;
    const double needed = static_cast<double>(heap_in_use()) + static_cast<double>(size);
    // Some destructors allocate, and a second exception would end the program.
    if (needed > static_cast<double>(heap_limit + slack) && std::uncaught_exceptions() == 0)
        throw HeapFull(detail::memory_limit_reached(heap_limit, needed));
}

void* allocate(std::size_t size) {
    require_room(size);
    void* const block = std::malloc(std::max<std::size_t>(size, 1));
    if (block == nullptr) throw std::bad_alloc();
    book(block, 1);
    return block;
}

void release(void* block) {
    if (block != nullptr) book(block, -1);
    std::free(block);
}

/// It is cut from a larger block, whose address is kept just before it.
void* allocate_aligned(std::size_t size, std::size_t alignment) {
    std::size_t room = size + alignment;
    if (room + sizeof(void*) < size) throw std::bad_alloc();
    void* const block = allocate(sizeof(void*) + room);
    void* start = static_cast<char*>(block) + sizeof(void*);
    static_cast<void**>(std::align(alignment, size, start, room))[-1] = block;
    return start;
}

void release_aligned(void* start) {
    if (start != nullptr) release(static_cast<void**>(start)[-1]);
}

}  // namespace

void limit_heap(std::uint64_t bytes) { heap_limit = bytes; }

std::uint64_t heap_in_use() {
    std::int64_t total = 0;
    for (const Account& account : accounts) total += account.bytes.load(std::memory_order_relaxed);
    return std::max<std::int64_t>(total, 0);
}

}  // namespace tabia::cli

// The standard library's other forms call these.
void* operator new(std::size_t size) { return tabia::cli::allocate(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return tabia::cli::allocate_aligned(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { tabia::cli::release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { tabia::cli::release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { tabia::cli::release_aligned(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    tabia::cli::release_aligned(block);
}
