// Asking a run to stop. These are the standard types, except with libc++, which long kept those behind an experimental
// flag.
#pragma once

#include <version>

#ifndef _LIBCPP_VERSION

#include <stop_token>

namespace tabia {

using StopToken = std::stop_token;
using StopSource = std::stop_source;

}  // namespace tabia

#else

#include <atomic>
#include <functional>
#include <memory>
#include <utility>

namespace tabia {

class StopToken {
public:
    StopToken() = default;
    /// From a `std::stop_token`, where there is one.
    template <class Token>
        requires requires(const Token& token) { token.stop_requested(); }
    StopToken(Token token) : is_requested_([token = std::move(token)] { return token.stop_requested(); }) {}

    bool stop_requested() const { return is_requested_ && is_requested_(); }

private:
    std::function<bool()> is_requested_;
};

class StopSource {
public:
    /// True for the first request.
    bool request_stop() { return !is_requested_->exchange(true); }
    bool stop_requested() const { return *is_requested_; }
    StopToken get_token() const { return *this; }

private:
    std::shared_ptr<std::atomic<bool> > is_requested_ = std::make_shared<std::atomic<bool> >(false);
};

}  // namespace tabia

#endif
