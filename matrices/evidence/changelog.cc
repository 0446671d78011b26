#include "matrices/evidence/changelog.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

namespace sm {
namespace {

// In these lists a phrase matches at the start of a word, and a final space ends the word.
using Phrases = std::initializer_list<std::string_view>;

// These speak of the state of a fix, wherever they stand.
const Phrases kOpenPhrases = {
    "postpon",     "defer",      "delayed",     "pending",         "todo ",      "later ",
    "not fix",     "not yet",    "not address", "not appl",        "not includ", "not backport",
    "not patch",   "not resolv", "not be fix",  "not been",        "not fully",  "not complete",
    "no fix",      "no patch",   "no dsa",      "unfix",           "unpatch",    "unresolv",
    "wontfix",     "ignored",    "incomplete",  "partial",         "partly",     "still ",
    "remains ",    "known ",     "workaround",  "work around",     "mitigat",    "reintroduc",
    "re introduc", "reopen",     "re open",     "will be fix",     "will fix",   "to be fix",
    "needs ",      "await",      "reverted",    "dropped",         "removed",    "disabled",
    "backed out",  "withdrawn",  "rolled back", "insufficient fix"};

// These take a fix out, but are also what the title of a real fix may tell the code to do.
const Phrases kUndoPhrases = {"revert",    "drop",     "remov",   "disabl", "delet",
                              "undo",      "back out", "backout", "unappl", "withdraw",
                              "roll back", "rollback", "skip",    "stop ",  "comment out"};

// With these a title is about the package's patches, and not about the code.
const Phrases kPackagingPhrases = {"patch",   "fix ",     "fixes ",  "backport", "upload",
                                   "commit",  "change ",  "version", "previous", "regress",
                                   "debian ", "for now ", "broke",   "temporar"};

const Phrases kFixPhrases = {"fix",         "backport",  "address",     "resolv",
                             "cherry pick", "apply ",    "applied",     "add patch",
                             "added patch", "patch for", "patches for", "security update"};

// Beside these, "fix" does not say that this upload has it.
const Phrases kAsidePhrases = {"test", "autopkgtest", "document", "note ",    "prepar",
                               "plan", "typo",        "refresh",  "related ", "see "};

// Headings under which each line is the title of a fix.
const Phrases kFixListPhrases = {"new upstream", "security update"};

// One bullet, with its continuation lines, in lower case.
struct ChangelogItem {
  std::string text;
  size_t indent = 0;
  int entry = 0;  // Counted from the newest.
  std::optional<size_t> heading;
};

bool IsWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

// " its words ", with "isn't" as "is not".
std::string Spaced(std::string_view text) {
  std::string words = " ";
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("n't")) {
      words += " not";
      i += 2;
    } else if (IsWordCharacter(text[i])) {
      words += text[i];
    } else if (words.back() != ' ') {
      words += ' ';
    }
  }
  return words.back() == ' ' ? words : words + ' ';
}

// The first of the phrases that the text has, or nothing.
std::string PhraseIn(std::string_view text, Phrases phrases) {
  const std::string words = Spaced(text);
  for (const std::string_view phrase : phrases) {
    const size_t at = words.find(" " + std::string(phrase));
    if (at == std::string::npos) continue;
    return words.substr(at + 1, words.find(' ', at + phrase.size()) - at - 1);
  }
  return "";
}

bool Says(std::string_view text, Phrases phrases) { return !PhraseIn(text, phrases).empty(); }

size_t FindName(std::string_view text, const Strings& names) {
  for (const std::string& name : names) {
    for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
      const size_t end = at + name.size();
      if (end == text.size() || !IsWordCharacter(text[end])) return at;
    }
  }
  return std::string_view::npos;
}

// Whether a bullet introduces those that follow it, though they are indented no further.
bool LeadsOn(const std::string& text) {
  return text.ends_with(':') || Says(text, {"following ", "below "}) ||
         (Split(text).size() == 1 && Says(text, kUndoPhrases));
}

// A commit's title in a list of upstream's, as in "namespace: refuse an automount below a mount".
bool IsUpstreamTitle(const ChangelogItem& item, const std::vector<ChangelogItem>& items) {
  return item.heading && Says(items[*item.heading].text, {"new upstream"}) &&
         item.text.find(": ") != std::string::npos && !item.text.ends_with(':') &&
         !Says(item.text, {"patch", "fixes ", "cves ", "issues ", "note "});
}

std::optional<size_t> HeadingOf(const ChangelogItem& item,
                                const std::vector<ChangelogItem>& items) {
  if (items.empty() || items.back().entry != item.entry) return std::nullopt;
  std::optional<size_t> above = items.size() - 1;
  const auto heads_item = [&](const ChangelogItem& other) {
    return other.indent < item.indent ||
           (other.indent == item.indent && LeadsOn(other.text) && !IsUpstreamTitle(other, items));
  };
  while (above && !heads_item(items[*above])) above = items[*above].heading;
  return above;
}

std::vector<ChangelogItem> ChangelogItems(const std::string& changelog) {
  std::vector<ChangelogItem> items;
  int entry = 0;
  for (const std::string& line : Split(changelog, "\n")) {
    const std::string_view text = Trim(line);
    if (text.empty() || line.starts_with(" -- ")) continue;
    const bool is_rpm_head = line.starts_with("* ") && line.find('@') != std::string::npos;
    if (is_rpm_head || line.find("; urgency=") != std::string::npos) {
      ++entry;
      continue;
    }
    const bool is_bullet = Contains(std::string_view("*-+"), text.front());
    if (!is_bullet && !text.starts_with("[ ") && !items.empty() && items.back().entry == entry) {
      items.back().text += " " + std::string(text);
      continue;
    }
    ChangelogItem item{.text = std::string(Trim(text.substr(is_bullet ? 1 : 0))),
                       .indent = line.find_first_not_of(" \t"),
                       .entry = entry};
    item.heading = HeadingOf(item, items);
    items.push_back(std::move(item));
  }
  return items;
}

bool IsOnlyIds(std::string_view text) {
  const Strings words = Split(text, " ,;()[]");
  return std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return word == "and" || word == "closes:" || word == "lp:" ||
           word.find_first_of("0123456789") != std::string::npos;
  });
}

// The title in "ID: title" or "title (ID)", and an empty one for ids alone.
std::optional<std::string> TitleAround(const std::string& text, size_t name) {
  if (IsOnlyIds(text)) return "";
  const size_t colon = text.find(": ", name);
  if (colon != std::string::npos && IsOnlyIds(text.substr(0, colon))) return text.substr(colon + 2);
  const size_t open = text.find_last_of("([", name);
  if (open != std::string::npos && IsOnlyIds(text.substr(open))) return text.substr(0, open);
  return std::nullopt;
}

// As in "crypto: Revert to operating out-of-place", and not in "Revert the hardening".
bool UndoesOnlyCode(const std::string& title, bool is_in_fix_list) {
  if (Says(title, kPackagingPhrases) || Split(title).size() < 3) return false;
  const size_t colon = title.find(": ");
  const bool names_subsystem = colon != std::string::npos &&
                               !Says(title.substr(0, colon), kUndoPhrases) &&
                               !title.starts_with("d/");
  return is_in_fix_list || names_subsystem;
}

ChangelogClaim ClaimOf(const std::vector<ChangelogItem>& items, size_t index, size_t name) {
  using enum ChangelogClaim::Kind;
  const std::string& text = items[index].text;
  std::string headings;
  for (auto above = items[index].heading; above; above = items[*above].heading) {
    headings += items[*above].text + " . ";
  }
  std::string details;
  for (size_t i = index + 1; i < items.size() && items[i].heading >= index; ++i) {
    details += items[i].text + " . ";
  }
  const std::optional<std::string> title = TitleAround(text, name);
  // "CVE-B: a flaw that re-introduced CVE-A" is about B.
  const size_t colon = text.find(": ");
  const bool is_anothers =
      colon < name && text.starts_with("cve-") && IsOnlyIds(text.substr(0, colon));
  if (is_anothers && !title && !Says(headings + text, kUndoPhrases)) return {kMentioned};
  const bool is_code = title && UndoesOnlyCode(*title, Says(headings, kFixListPhrases));
  for (const std::string& doubt :
       {PhraseIn(headings + text + " . " + details, kOpenPhrases), PhraseIn(headings, kUndoPhrases),
        is_code ? "" : PhraseIn(text, kUndoPhrases), PhraseIn(details, {"revert", "back out"}),
        PhraseIn(title ? headings : headings + text, {"not ", "no ", "cannot ", "without "})}) {
    if (!doubt.empty()) return {kDoubted, doubt};
  }
  if (Says(title ? headings : headings + text, kAsidePhrases)) return {kMentioned};
  return {title || Says(headings + text, kFixPhrases) ? kFixed : kMentioned};
}

// An upload can undo the one before it without naming what that fixed.
bool UndoesLastUpload(const ChangelogItem& item) {
  return Says(item.text, {"revert", "back out", "undo", "roll back"}) &&
         Says(item.text, {"previous upload", "last upload", "previous update", "last update",
                          "previous version", "security "});
}

}  // namespace

ChangelogClaim ReadChangelog(const std::string& changelog, const Strings& names) {
  using enum ChangelogClaim::Kind;
  const std::string lowered = Lowered(changelog);
  Strings wanted;
  for (const std::string& name : names) wanted.push_back(Lowered(name));
  if (FindName(lowered, wanted) == std::string::npos) return {};

  const std::vector<ChangelogItem> items = ChangelogItems(lowered);
  std::optional<int> fixed_in;
  std::optional<int> undoing_entry;
  for (size_t i = 0; i < items.size() && items[i].entry <= fixed_in.value_or(items[i].entry); ++i) {
    const size_t name = FindName(items[i].text, wanted);
    const ChangelogClaim claim =
        name == std::string::npos ? ChangelogClaim() : ClaimOf(items, i, name);
    if (claim.kind == kDoubted) return claim;
    if (claim.kind == kFixed) fixed_in = items[i].entry;
    if (!fixed_in && UndoesLastUpload(items[i])) undoing_entry = items[i].entry;
  }
  if (!fixed_in) return {kMentioned};
  if (undoing_entry >= *fixed_in - 1) return {kDoubted, "revert"};
  return {kFixed};
}

}  // namespace sm
