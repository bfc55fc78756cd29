// The exceptions that tabia throws. A run that reaches a limit is no error: it returns `stopped`.
#pragma once

#include <tabia/core/config.hpp>

#include <initializer_list>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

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

/// Any value that can be printed. With the type erased, the hundreds of messages share one copy of the stream's code.
class Printable {
public:
    template <class Value>
    explicit Printable(const Value& value)
        : value_(static_cast<const void*>(&value)),
          print_([](std::ostream& out, const void* held) { out << *static_cast<const Value*>(held); }) {}

    void print(std::ostream& out) const { print_(out, value_); }

private:
    const void* value_;
    void (*print_)(std::ostream&, const void*);
};

[[gnu::noinline]] inline std::string printed(std::initializer_list<Printable> parts) {
    std::ostringstream out;
    for (const Printable& part : parts) part.print(out);
    return std::move(out).str();
}

template <class Exception>
[[noreturn, gnu::cold, gnu::noinline]] void throw_printed(std::initializer_list<Printable> message) {
    throw Exception(printed(message));
}

/// `Value` is given decayed, so that literals of all lengths are one type.
template <class Value>
Printable printable(const Value& value) {
    return Printable(value);
}

/// The parts, printed one after another.
template <class... Parts>
std::string text(const Parts&... parts) {
    return printed({printable<std::decay_t<const Parts&>>(parts)...});
}

template <class Exception = InvalidInput, class... Parts>
[[noreturn, gnu::cold]] void fail(const Parts&... message) {
    throw_printed<Exception>({printable<std::decay_t<const Parts&>>(message)...});
}

}  // namespace detail
}  // namespace tabia
