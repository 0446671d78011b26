#include "tools/remedies/options.h"

#include <map>
#include <span>

#include "fixtures/sandbox/driver.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

constexpr const char* kFlagsMark = "{flags}";

bool LooksLikeFlag(const std::string& word) { return word.starts_with('-') && !ParseInteger(word); }

EngineOption ReadFlag(const std::string& word) {
  static const std::map<std::string, std::string> long_names = {
      {"-e", "--env"},        {"-h", "--hostname"},     {"-l", "--label"},  {"-m", "--memory"},
      {"-p", "--publish"},    {"-u", "--user"},         {"-v", "--volume"}, {"-w", "--workdir"},
      {"--net", "--network"}, {"-network", "--network"}};
  size_t end = std::min(word.find('='), word.size());
  if (!long_names.contains(word.substr(0, end)) && long_names.contains(word.substr(0, 2))) end = 2;
  EngineOption option{.name = word.substr(0, end), .words = {word}};
  if (long_names.contains(option.name)) option.name = long_names.at(option.name);
  if (end < word.size()) option.values = {word.substr(word[end] == '=' ? end + 1 : end)};
  return option;
}

// From bwrap(1), version 0.12.
size_t CountOfBwrapValues(const std::string& name) {
  static const std::array<Strings, 4> by_count = {
      Split("--unshare-* --share-net --clearenv --new-session --die-with-parent --as-pid-1 "
            "--*-userns --assert-userns-disabled --level-prefix --not-a-security-boundary"),
      Split("--argv0 --userns --userns2 --pidns --uid --gid --hostname --chdir --unsetenv "
            "--lock-file --remount-ro --overlay-src --tmp-overlay --ro-overlay --*-label --proc "
            "--dev --tmpfs --mqueue --dir --seccomp --add-seccomp-fd --sync-fd --*block-fd "
            "--info-fd --json-status-fd --cap-add --cap-drop --perms --size"),
      Split("--setenv --*bind --*bind-try --*bind-fd --*bind-data --file --symlink --chmod"),
      Split("--overlay")};
  for (size_t count = 0; count < by_count.size(); ++count) {
    if (MatchesAny(name, by_count[count])) return count;
  }
  throw Unavailable(
      fmt::format("it cannot tell what bubblewrap's option {} does", Printable(name, 60)));
}

// Takes them off the front of the words.
EngineOptions TakeBwrapOptions(std::span<const std::string>& words) {
  EngineOptions options;
  while (!words.empty() && words[0].starts_with("--") && words[0] != "--") {
    const size_t count = CountOfBwrapValues(words[0]);
    if (count >= words.size()) Fail("bubblewrap's option {} lacks a value", Printable(words[0]));
    const auto values = words.subspan(1, count);
    options.push_back(MakeOption(words[0], {values.begin(), values.end()}));
    words = words.subspan(count + 1);
  }
  return options;
}

}  // namespace

EngineOption MakeOption(const std::string& name, const Strings& values) {
  return {name, values, Concatenate({name}, values)};
}

Strings WordsOf(const EngineOptions& options) {
  Strings words;
  for (const EngineOption& option : options) words = Concatenate(words, option.words);
  return words;
}

bool IsAmong(const EngineOption& option, const Strings& patterns) {
  return MatchesAny(Join(Concatenate({option.name}, option.values), " "), patterns);
}

void DropOptions(const Strings& patterns, EngineOptions& options) {
  std::erase_if(options, [&](const EngineOption& option) { return IsAmong(option, patterns); });
}

EngineOptions ReadFlags(const Strings& words) {
  EngineOptions options;
  for (const std::string& word : words) {
    if (LooksLikeFlag(word) || options.empty()) {
      options.push_back(ReadFlag(word));
    } else {
      options.back().values.push_back(word);
      options.back().words.push_back(word);
    }
  }
  return options;
}

EngineOptions ReadBwrapOptions(const Strings& words) {
  std::span<const std::string> rest = words;
  return TakeBwrapOptions(rest);
}

BwrapCommand ReadBwrapCommand(const Product& product) {
  Strings run = product.document.at("run");
  const auto is_engine = [&](const std::string& word) { return IsEngineProgram(product, word); };
  if (product.document.contains("create") || product.document.value("remote", false) ||
      std::ranges::none_of(run, is_engine)) {
    throw Unavailable(
        "its `run` is not a plain call of bwrap, so another program sets the options");
  }
  const auto mark = std::ranges::find(run, kFlagsMark);
  const bool has_mark = mark != run.end();
  const Strings flags = product.document.value("flags", Strings());
  run.insert(has_mark ? run.erase(mark) : run.begin() + 1, flags.begin(), flags.end());

  const auto after_engine = std::ranges::find_if(run, is_engine) + 1;
  std::span<const std::string> rest(after_engine, run.end());
  BwrapCommand command{.start = {run.begin(), after_engine}, .options = TakeBwrapOptions(rest)};
  if (has_mark) command.start.emplace_back(kFlagsMark);
  command.guest.assign(rest.begin(), rest.end());
  if (command.guest.empty()) Fail("`run` names no program after bubblewrap's options");
  return command;
}

}  // namespace sm
