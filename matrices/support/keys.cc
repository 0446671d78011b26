#include "matrices/support/keys.h"

#include <filesystem>
#include <functional>

#include "matrices/support/install.h"

namespace sm {
namespace {

constexpr size_t kShortestDeclaredKey = 5;
constexpr size_t kShortestQuotedKey = 8;
constexpr size_t kShortestRandomRun = 16;

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kLower = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view kUpper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

bool HasOneOf(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

bool IsOneOfWords(const std::string& word, std::initializer_list<std::string_view> words) {
  return Contains(words, Lowered(word));
}

// Ids and digests are in lower case, and so are some keys. `mixed_case` leaves those out.
bool LooksRandom(const std::string& word, bool mixed_case) {
  if (HasOneOf(word, "/:@{}$")) return false;
  return std::ranges::any_of(Split(word, "-_.+="), [&](const std::string& run) {
    const bool lower = HasOneOf(run, kLower);
    const bool upper = HasOneOf(run, kUpper);
    return run.size() >= kShortestRandomRun && HasOneOf(run, kDigits) &&
           (mixed_case ? lower && upper : lower || upper);
  });
}

bool HasVendorsPrefix(const std::string& word) {
  return word.size() >= kShortestRandomRun && HasOneOf(word.substr(4), kDigits) &&
         std::ranges::any_of(
             Strings{"e2b_", "dtn_", "sk-", "ghp_", "ghs_", "github_pat_", "glpat-"},
             [&](const std::string& prefix) { return word.starts_with(prefix); });
}

// What stands between "://" and "@": the password, or else the user, which may be a token.
std::string KeyInAddress(const std::string& word) {
  const size_t scheme = word.find("://");
  if (scheme == std::string::npos) return "";
  const size_t start = scheme + 3;
  const std::string authority = word.substr(start, word.find('/', start) - start);
  const size_t at = authority.rfind('@');
  if (at == std::string::npos) return "";
  const std::string user = authority.substr(0, at);
  if (Contains(user, ':')) return user.substr(user.find(':') + 1);
  return user.size() >= kShortestRandomRun ? user : "";
}

// How a word is tied to the name before it.
enum class Tie { kNone, kProse, kColon, kAssigned };

Tie TieAfter(const std::string& word) {
  if (IsOneOfWords(word, {"bearer"})) return Tie::kAssigned;
  if (IsOneOfWords(word, {"basic", "key", "token", "password", "secret"})) return Tie::kProse;
  if (word.ends_with(':') && NamesAKey(word.substr(0, word.size() - 1))) return Tie::kColon;
  return word.starts_with('-') && NamesAKey(word) ? Tie::kAssigned : Tie::kNone;
}

// Calls `visit` with each word, and with the value of each "name=value" in one.
void ForEachWord(std::string_view text, const std::function<void(const std::string&, Tie)>& visit) {
  Tie tie = Tie::kNone;
  std::string previous;
  for (std::string word : Split(text, " \t\r\n\"'`")) {
    // Quotes part a name from its sign, as in JSON.
    if (word == ":" || word == "=") {
      if (NamesAKey(previous)) tie = Tie::kColon;
      continue;
    }
    const Tie next = TieAfter(word);
    while (!word.empty() && HasOneOf(word.substr(word.size() - 1), ",;.)]")) word.pop_back();
    visit(word, next == Tie::kNone && !word.starts_with('-') ? tie : Tie::kNone);
    tie = next;
    if (const std::string key = KeyInAddress(word); !key.empty()) visit(key, Tie::kAssigned);
    for (const std::string& part : Split(word, "?&,;")) {
      size_t start = 0;
      for (size_t sign = 0; (sign = part.find_first_of("=:", start)) != std::string::npos;) {
        const bool is_named = NamesAKey(part.substr(start, sign - start));
        const Tie own = part[sign] == '=' ? Tie::kAssigned : Tie::kColon;
        start = sign + 1;
        if (is_named && start == part.size()) tie = own;
        if (is_named || part[sign] == '=') visit(part.substr(start), is_named ? own : Tie::kNone);
        if (is_named) break;
      }
    }
    previous = std::move(word);
  }
}

bool IsExistingPath(const std::string& word) {
  std::error_code ignored;
  return word.starts_with('/') && std::filesystem::exists(word, ignored);
}

}  // namespace

bool NamesAKey(std::string_view name) {
  if (HasOneOf(name, "/ =:")) return false;
  const Strings parts = Split(Lowered(std::string(name)), "-_.{}[]()");
  return std::ranges::any_of(parts, [](const std::string& part) {
    return IsOneOfWords(part, {"auth", "authorization", "credential", "credentials", "pass",
                               "passwd", "passphrase", "pat"}) ||
           part.ends_with("key") || part.ends_with("token") || part.ends_with("secret") ||
           part.ends_with("password");
  });
}

Strings KeysInCommand(std::string_view command) {
  Strings keys;
  ForEachWord(command, [&](std::string word, Tie tie) {
    const bool is_named = tie == Tie::kAssigned || tie == Tie::kColon ||
                          (tie == Tie::kProse && HasOneOf(word, kDigits));
    if (is_named && word.starts_with('$')) word = GetEnv(Join(Split(word, "${}"), "")).value_or("");
    if (word.size() < kShortestDeclaredKey || word.starts_with('{')) return;
    if (is_named ? !IsExistingPath(word) : HasVendorsPrefix(word) || LooksRandom(word, false)) {
      keys.push_back(word);
    }
  });
  return keys;
}

Strings KeysInMessage(std::string_view message) {
  Strings keys;
  ForEachWord(message, [&](const std::string& word, Tie tie) {
    if (word.size() < kShortestQuotedKey || word.starts_with('[') || IsExistingPath(word)) return;
    const bool is_no_word = HasOneOf(word, kDigits) && !HasOneOf(word, "/.");
    if (tie == Tie::kAssigned || (tie != Tie::kNone && is_no_word) || HasVendorsPrefix(word) ||
        LooksRandom(word, true)) {
      keys.push_back(word);
    }
  });
  return keys;
}

}  // namespace sm
