// The closed vocabularies of the results, other than the verdicts.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace sm {

// Which kernel answers the guest's syscalls.
enum class Kernel { kHost, kGuest, kUserspace };

// Which of a sandbox's host threads have a seccomp filter.
enum class Filtered { kAll, kPartial, kNone, kUnreadable };

// What it takes to add a hardening layer, from least to most.
enum class Effort { kOption, kPolicy, kRedeploy };

// How closely a build follows upstream, from best to worst.
enum class Cadence { kCurrent, kModerate, kOpaque, kFrozen, kWontFix };

enum class Accelerator { kKvm, kEmulation };

// Whether a guest user who is not root can become root without a password.
enum class Sudo { kRefused, kUnknown, kGivesRoot };

// The words that files and reports have, in the order of the enumerators. Only the argument's type
// matters.
std::span<const std::string_view> WordsOf(Kernel);
std::span<const std::string_view> WordsOf(Filtered);
std::span<const std::string_view> WordsOf(Effort);
std::span<const std::string_view> WordsOf(Cadence);
std::span<const std::string_view> WordsOf(Accelerator);
std::span<const std::string_view> WordsOf(Sudo);

template <typename Enum>
concept Term = requires(Enum value) { WordsOf(value); };

template <Term Enum>
std::string_view NameOf(Enum value) {
  return WordsOf(value)[static_cast<size_t>(value)];
}

template <Term Enum>
std::string_view NameOr(const std::optional<Enum>& value, std::string_view otherwise) {
  return value ? NameOf(*value) : otherwise;
}

// Nothing for any other word.
template <Term Enum>
std::optional<Enum> TermNamed(std::string_view name) {
  const auto words = WordsOf(Enum());
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

// The impact classes of an advisory that decisions depend on.
inline constexpr const char* kEscape = "Escape";
inline constexpr const char* kUnclassified = "unclassified";

}  // namespace sm
