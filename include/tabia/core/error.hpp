// The exceptions that tabia throws. A run that reaches a limit is no error: it returns `stopped`.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace tabia {

/// The base of every exception of the library.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The question is malformed. The message names the word or value at fault, and the rule.
struct InvalidInput : Error {
    using Error::Error;
};

/// The question is past one of the stated limits of size.
struct TooLarge : InvalidInput {
    using InvalidInput::InvalidInput;
};

/// The question is sound, but the chosen method, option or processor cannot serve it.
struct Unsupported : InvalidInput {
    using InvalidInput::InvalidInput;
};

/// An exact value was asked of a result that has none.
struct NoValue : Error {
    using Error::Error;
};

/// A file could not be read or written, or a device failed.
struct SystemFailure : Error {
    using Error::Error;
};

namespace detail {

/// The parts, printed one after another.
template <class... Parts>
std::string text(const Parts&... parts) {
    std::ostringstream out;
    (out << ... << parts);
    return std::move(out).str();
}

template <class Exception = InvalidInput, class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const Parts&... message) {
    throw Exception(text(message...));
}

}  // namespace detail
}  // namespace tabia
