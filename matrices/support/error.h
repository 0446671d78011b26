#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/format.h>

namespace sm {

// The suite could not do its job. The message names the cause and is shown to the operator.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Something optional is missing on this host. The message gives the reason and the remedy.
class Unavailable : public Error {
 public:
  using Error::Error;
};

template <typename... Args>
[[noreturn]] void Fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

// Like Fail, with the text of errno appended.
template <typename... Args>
[[noreturn]] void FailErrno(fmt::format_string<Args...> format, Args&&... args) {
  const std::string cause = std::generic_category().message(errno);
  Fail("{}: {}", fmt::format(format, std::forward<Args>(args)...), cause);
}

}  // namespace sm
