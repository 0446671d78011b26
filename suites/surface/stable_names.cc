#include "suites/surface/stable_names.h"

#include <algorithm>
#include <cctype>
#include <iterator>

namespace sm {
namespace {

// Runs of letters and digits, and each other character by itself.
Strings TokensOf(const std::string& name) {
  Strings tokens;
  bool in_word = false;
  for (const char c : name) {
    const bool is_letter = std::isalnum(static_cast<unsigned char>(c)) != 0;
    if (!is_letter || !in_word) tokens.emplace_back();
    tokens.back() += c;
    in_word = is_letter;
  }
  return tokens;
}

// In a name that changes, a number that happens to be the same, such as today's date, goes too.
std::string StableName(const std::string& name, const std::string& twin) {
  if (name == twin) return name;
  Strings tokens = TokensOf(name);
  const Strings others = TokensOf(twin);
  if (tokens.size() != others.size()) return "*";
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool has_digit = tokens[i].find_first_of("0123456789") != std::string::npos;
    if (has_digit || tokens[i] != others[i]) tokens[i] = "*";
  }
  return Join(tokens, "");
}

}  // namespace

std::map<std::string, std::string> PairPaths(const Strings& paths, const Strings& twins) {
  Strings common;
  Strings ours;
  Strings theirs;
  std::ranges::set_intersection(paths, twins, std::back_inserter(common));
  std::ranges::set_difference(paths, twins, std::back_inserter(ours));
  std::ranges::set_difference(twins, paths, std::back_inserter(theirs));
  std::map<std::string, std::string> pairs;
  for (const std::string& path : common) pairs[path] = path;
  if (ours.size() != theirs.size()) return pairs;
  for (size_t i = 0; i < ours.size(); ++i) pairs[ours[i]] = theirs[i];
  return pairs;
}

std::string StablePath(const std::string& path, const std::string& twin) {
  Strings names = Split(path, "/");
  const Strings others = Split(twin, "/");
  if (path == twin || names.size() != others.size()) return path;
  for (size_t i = 0; i < names.size(); ++i) names[i] = StableName(names[i], others[i]);
  return (path.starts_with('/') ? "/" : "") + Join(names, "/");
}

std::string PublicDeviceName(const std::string& name) {
  const size_t slash = name.find('/');
  return slash == std::string::npos ? name : name.substr(0, slash) + "/*";
}

}  // namespace sm
