#include "matrices/results/terms.h"

#include <array>

namespace sm {

std::span<const std::string_view> WordsOf(Kernel /*type*/) {
  static constexpr std::array<std::string_view, 3> kWords = {"host", "guest", "userspace"};
  return kWords;
}

std::span<const std::string_view> WordsOf(Filtered /*type*/) {
  static constexpr std::array<std::string_view, 4> kWords = {"all", "partial", "none",
                                                             "unreadable"};
  return kWords;
}

std::span<const std::string_view> WordsOf(Effort /*type*/) {
  static constexpr std::array<std::string_view, 3> kWords = {"option", "policy", "redeploy"};
  return kWords;
}

std::span<const std::string_view> WordsOf(Cadence /*type*/) {
  static constexpr std::array<std::string_view, 5> kWords = {"current", "moderate", "opaque",
                                                             "frozen", "won't-fix"};
  return kWords;
}

std::span<const std::string_view> WordsOf(Accelerator /*type*/) {
  static constexpr std::array<std::string_view, 2> kWords = {"kvm", "emulation"};
  return kWords;
}

std::span<const std::string_view> WordsOf(Sudo /*type*/) {
  static constexpr std::array<std::string_view, 3> kWords = {
      "none without a password", "unknown",
      "this user is one sudo from root; measure that too, with `user: root`"};
  return kWords;
}

}  // namespace sm
