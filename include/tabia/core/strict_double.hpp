// A double that gives the same bits in every build. Compilers may fuse a product with a sum, reorder sums, or keep
// extra digits, and each of these changes the last bit. That is harmless in a bound, but not where a comparison decides
// how a count is cut into tasks. So each operation here is hidden from the optimizer, and is rounded just once.
#pragma once

#include <cmath>
#include <compare>

namespace tabia::detail {

class StrictDouble {
public:
    constexpr StrictDouble(double value = 0) : value_(value) {}
    constexpr double value() const { return value_; }

#if defined(__x86_64__)
    // The instructions are named, since -mfpmath=387 would choose others.
    StrictDouble& operator+=(StrictDouble other) {
        asm("addsd {%1, %0|%0, %1}" : "+x"(value_) : "x"(other.value_));
        return *this;
    }
    StrictDouble& operator-=(StrictDouble other) {
        asm("subsd {%1, %0|%0, %1}" : "+x"(value_) : "x"(other.value_));
        return *this;
    }
    StrictDouble& operator*=(StrictDouble other) {
        asm("mulsd {%1, %0|%0, %1}" : "+x"(value_) : "x"(other.value_));
        return *this;
    }
    StrictDouble& operator/=(StrictDouble other) {
        asm("divsd {%1, %0|%0, %1}" : "+x"(value_) : "x"(other.value_));
        return *this;
    }
#else
    StrictDouble& operator+=(StrictDouble other) { return *this = hidden(hidden(value_) + hidden(other.value_)); }
    StrictDouble& operator-=(StrictDouble other) { return *this = hidden(hidden(value_) - hidden(other.value_)); }
    StrictDouble& operator*=(StrictDouble other) { return *this = hidden(hidden(value_) * hidden(other.value_)); }
    StrictDouble& operator/=(StrictDouble other) { return *this = hidden(hidden(value_) / hidden(other.value_)); }
#endif

    friend StrictDouble operator+(StrictDouble left, StrictDouble right) { return left += right; }
    friend StrictDouble operator-(StrictDouble left, StrictDouble right) { return left -= right; }
    friend StrictDouble operator*(StrictDouble left, StrictDouble right) { return left *= right; }
    friend StrictDouble operator/(StrictDouble left, StrictDouble right) { return left /= right; }
    friend StrictDouble operator-(StrictDouble number) { return -number.value_; }
    friend auto operator<=>(const StrictDouble&, const StrictDouble&) = default;
    // g++ makes three branches of a comparison that goes through the one above.
    friend bool operator<(StrictDouble left, StrictDouble right) { return left.value_ < right.value_; }
    friend bool operator>(StrictDouble left, StrictDouble right) { return left.value_ > right.value_; }

    /// a b + c, rounded once.
    friend StrictDouble fused(StrictDouble a, StrictDouble b, StrictDouble c) {
#if defined(__x86_64__)
        // The library's function is not exact in mingw-w64.
        if (__builtin_cpu_supports("fma")) {
            asm volatile("vfmadd231sd {%2, %1, %0|%0, %1, %2}" : "+x"(c.value_) : "x"(a.value_), "x"(b.value_));
            return c;
        }
#endif
        // With -ffast-math, Clang would turn a direct call into a product and a sum.
        double (*const volatile library_call)(double, double, double) = ::fma;
        return library_call(a.value_, b.value_, c.value_);
    }

private:
#if !defined(__x86_64__)
    static double hidden(double number) {
#if defined(__aarch64__)
        asm("" : "+w"(number));
#else
        asm("" : "+m"(number));
#endif
        return number;
    }
#endif

    double value_;
};

}  // namespace tabia::detail
