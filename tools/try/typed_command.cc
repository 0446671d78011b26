#include "tools/try/typed_command.h"

#include <optional>

#include "fixtures/process/child.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

constexpr const char* kProbeWord = "{probe}";

bool MentionsProbe(const std::string& word) { return word.find(kProbeWord) != std::string::npos; }

std::string FileNameOf(const std::string& word) { return fs::path(word).filename(); }

bool IsShellName(const std::string& word) {
  return Contains(Strings{"sh", "bash", "dash", "zsh", "ash"}, FileNameOf(word));
}

bool PassesCommandOn(const std::string& word) {
  static const Strings programs = {"chrt",  "doas",    "env",     "ionice", "nice",
                                   "nohup", "prlimit", "runuser", "setsid", "stdbuf",
                                   "sudo",  "taskset", "time",    "timeout"};
  return Contains(programs, FileNameOf(word));
}

// As in "NAME=value".
bool SetsVariable(const std::string& word) {
  const size_t sign = word.find('=');
  return sign != std::string::npos && sign > 0 &&
         std::ranges::all_of(word.substr(0, sign),
                             [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

Strings SplitIfQuoted(Strings typed, const fs::path& folder) {
  std::error_code ignored;
  if (Split(typed.front()).size() < 2 || (SetsVariable(typed.front()) && typed.size() > 1) ||
      fs::exists(folder / typed.front(), ignored)) {
    return typed;
  }
  if (typed.front().find_first_of("\"'\\$`~*?;|&<>()") != std::string::npos) {
    Fail(
        "the command is quoted as one word, and no shell will read it; leave the outer quotes off");
  }
  Strings words = Split(typed.front());
  words.insert(words.end(), typed.begin() + 1, typed.end());
  return words;
}

void RefuseMisspeltPlaceholders(const std::string& word) {
  static const Strings known = {"probe", "workspace", "home", "config", "dir", "id", "flags"};
  for (size_t open = 0; (open = word.find('{', open)) != std::string::npos; ++open) {
    const size_t close = word.find('}', open);
    if (close == std::string::npos || (open > 0 && word[open - 1] == '$')) continue;
    const std::string name = word.substr(open + 1, close - open - 1);
    const auto meant = name.size() > 3 ? Intended(name, known) : std::nullopt;
    if (meant && *meant != name) {
      Fail("{{{}}} is no placeholder; did you mean {{{}}}?", Printable(name), *meant);
    }
  }
}

// Without that option it makes interfaces and firewall rules at each start, and turns on
// forwarding.
void RefuseRunscThatChangesHost(const Strings& words) {
  const auto runsc = std::ranges::find(words, "runsc", FileNameOf);
  const auto subcommand = std::find(runsc, words.end(), "do");
  if (subcommand == words.end()) return;
  const std::string options = Join({runsc, subcommand}, "=");
  if (MatchesAny(options, {"*-network=none*", "*-network=host*", "*-rootless*"})) return;
  Fail(
      "`runsc do` would change this host's interfaces and firewall at each of many starts; "
      "write `runsc --network=none do`");
}

// The path at which the word at `at` mounts the probe, if it has one of the usual forms.
std::optional<std::string> MountPointOfProbe(const Strings& words, size_t at) {
  const std::string& word = words[at];
  if (word == kProbeWord) {
    const bool is_pair = at > 0 && words[at - 1].starts_with('-') && at + 1 < words.size() &&
                         (words[at + 1].starts_with('/') || words[at + 1] == kProbeWord);
    return is_pair ? std::optional(words[at + 1]) : std::nullopt;
  }
  if (Contains(word, ' ')) return std::nullopt;
  if (const size_t source = word.find("{probe}:"); source != std::string::npos) {
    const Strings parts = Split(word.substr(source), ":");
    if (parts.size() > 1) return parts[1];
  }
  for (const std::string& field : Split(word, ",")) {
    for (const std::string key : {"dst=", "destination=", "target="}) {
      if (field.starts_with(key)) return field.substr(key.size());
    }
  }
  return std::nullopt;
}

// What must be appended for the command to run the probe; nothing if it does so already.
std::optional<std::string> MissingProbeWord(const Strings& words) {
  const auto first = std::ranges::find_if(words, MentionsProbe);
  if (first == words.end()) return kProbeWord;
  const auto point = MountPointOfProbe(words, first - words.begin());
  if (!point) {
    // As in "--whitelist={probe}".
    const auto only_shows_it = [](const std::string& word) {
      return !MentionsProbe(word) || word.starts_with('-');
    };
    return std::ranges::all_of(words, only_shows_it) ? std::optional(kProbeWord) : std::nullopt;
  }
  const auto after_mount = first + (*first == kProbeWord ? 2 : 1);
  const auto runs_it = [&](const std::string& word) {
    const Strings parts = Split(word, " =");
    return std::ranges::any_of(parts, [&](const std::string& part) {
      return Contains(Strings{*point, FileNameOf(*point), "./" + FileNameOf(*point)}, part);
    });
  };
  const auto is_entry_point = [](const std::string& word) {
    return word.starts_with("--entrypoint");
  };
  const bool is_run =
      std::any_of(after_mount, words.end(), runs_it) || std::ranges::any_of(words, is_entry_point);
  return is_run ? std::nullopt : point;
}

std::string AnchoredProgram(const std::string& word, const fs::path& folder) {
  if (word.starts_with('{')) return word;
  const std::string program =
      Contains(word, '/') ? (folder / word).lexically_normal().string() : word;
  if (FindProgram(program)) return program;
  std::error_code ignored;
  if (!fs::is_regular_file(folder / word, ignored)) {
    Fail("there is no program '{}'; install it, or give its path", Printable(word, 200));
  }
  if (!Contains(word, '/')) Fail("'{0}' is not on PATH; write ./{0}", Printable(word, 200));
  Fail("{} is not executable", Printable(word, 200));
}

std::string AdviceOnFailure(const Strings& run, const std::string& failure) {
  const auto says = [&](const Strings& patterns) { return MatchesAny(failure, patterns); };
  const bool appends_probe =
      std::ranges::count_if(run, MentionsProbe) == 1 && run.back() == kProbeWord;
  if (Contains(run, "--save")) return "Put --save before the `--`.";
  if (says({"*timed out*"})) {
    return "It gets no terminal and no input, and must end when the probe does. If it is only "
           "slow, set SANDBOX_MATRIX_SLOWDOWN=4.";
  }
  if (says({"*not a TTY*", "*terminal is required*", "*password is required*"})) {
    return "It gets no terminal and no input. Leave -t out, and put sudo before sandbox-matrix.";
  }
  const auto shell = std::ranges::find_if(run, IsShellName);
  if (std::find(shell, run.end(), "-c") != run.end() &&
      says({"*the commands are*", "*no valid answer*"})) {
    return R"(A script must pass its arguments on, as in sh -c 'WRAPPER "$@"' sh.)";
  }
  if (appends_probe && run.size() > 1 && IsShellName(run[run.size() - 2])) {
    return "Leave the shell off its end: the probe takes the place of the sandboxed program.";
  }
  if (appends_probe && says({"*no suitable*"}) && MatchesAny(Join(run), {"*firejail*"})) {
    return "firejail hides the folder of the probe, as it does /var/tmp, and for root /tmp and the "
           "home folders. "
           "Install the suite, or build it elsewhere, such as in /opt.";
  }
  if (appends_probe && says({"*sandbox-matrix-probe*"}) &&
      says({"*no such file*", "*not found*", "*failed to load*", "*permission denied*"})) {
    return "If the guest cannot see the probe, mount {probe} into it, as with bwrap's "
           "`--ro-bind {probe} /probe` or Docker's `-v {probe}:/probe:ro`.";
  }
  if (says({"*printed nothing*", "*output limit*"})) {
    return "It must run the program that follows it, wait for that, and pass its output on.";
  }
  return "";
}

// FirstContact words a likely slip by the keys of a file, and puts the cause after it in brackets.
std::string WithoutAdviceForFiles(const std::string& failure) {
  const size_t bracket = failure.find(" (the probe ");
  if (bracket == std::string::npos || !failure.ends_with(')')) return failure;
  return "the sandbox did not start: " + failure.substr(bracket + 2, failure.size() - bracket - 3);
}

}  // namespace

Strings CommandToRun(Strings typed, const fs::path& folder) {
  if (typed.empty() || Trim(typed.front()).empty() || typed.front() == "--") {
    Fail(
        "give the command that starts your sandbox, as in `sandbox-matrix try -- firejail "
        "--quiet`");
  }
  if (typed.front().starts_with('-')) {
    Fail("try has no option {}; see `sandbox-matrix try --help`",
         Printable(Split(typed.front(), "= ").front(), 40));
  }
  Strings words = SplitIfQuoted(std::move(typed), folder);
  if (SetsVariable(words.front())) words.insert(words.begin(), "env");
  for (const std::string& word : words) RefuseMisspeltPlaceholders(word);
  RefuseRunscThatChangesHost(words);
  words.front() = AnchoredProgram(words.front(), folder);
  if (const auto probe = MissingProbeWord(words)) words.push_back(*probe);
  return words;
}

bool DependsOnFolder(const Strings& run, const fs::path& folder) {
  // Others may read settings from the working folder, or share it with the guest.
  if (!Contains(Strings{"bwrap", "docker", "podman"}, FileNameOf(run.front()))) return true;
  return std::ranges::any_of(Split(Join(run, " "), " =:,"), [&](const std::string& part) {
    std::error_code ignored;
    return !part.starts_with('/') && (part.starts_with("./") || fs::exists(folder / part, ignored));
  });
}

std::string WrapperProgram(const Strings& run) {
  for (size_t at = 0; at < run.size(); ++at) {
    const std::string& word = run[at];
    if (MentionsProbe(word) || IsShellName(word)) break;
    // A user or a variable may have a program's name.
    const bool is_value =
        at > 0 && Contains(Strings{"-u", "-g", "--user", "--group", "--unset"}, run[at - 1]);
    if (!is_value && !PassesCommandOn(word) && FindProgram(word)) return word;
  }
  return "";
}

std::string ExplainFailure(const Strings& run, const std::string& failure) {
  const std::string cause = WithoutAdviceForFiles(failure);
  const std::string advice = AdviceOnFailure(run, cause);
  return advice.empty() ? failure : cause + "\n" + advice;
}

}  // namespace sm
