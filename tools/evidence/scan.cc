#include "tools/evidence/scan.h"

#include <regex.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "fixtures/process/run.h"
#include "matrices/evidence/evidence.h"
#include "matrices/evidence/future.h"
#include "matrices/evidence/store.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/evidence/importer.h"

namespace sm {
namespace {

constexpr std::chrono::minutes kGitTimeout(10);

// The entry points of libFuzzer, honggfuzz, cargo-fuzz, afl.rs, Go's fuzzing and go-fuzz.
constexpr const char* kHarnessPattern =
    R"(LLVMFuzzerTestOneInput|HF_ITER *\(|fuzz_target! *[({]|afl::fuzz!|)"
    R"(^func Fuzz[A-Za-z0-9_]*\([a-z_]+ (\*testing\.F|\[\]byte)\))";

std::string CredibleDay(const std::string& what, const std::string& day) {
  if (!ParseDate(day) || day > LatestCredibleDay()) {
    Fail("{} is dated {}, in the future", Printable(what, 80), Printable(day, 40));
  }
  return day;
}

class Checkout {
 public:
  explicit Checkout(fs::path folder) : folder_(std::move(folder)) {
    // A shallow clone dates everything at its cut, and lacks most tags.
    if (Trim(Ask({"rev-parse", "--is-shallow-repository"})) != "false") {
      Fail("{} is a shallow clone; run git fetch --unshallow there", folder_.string());
    }
  }

  ExecResult Try(const Strings& arguments) const {
    // A checkout's own configuration must not start programs or reach the network.
    Launch git{.argv = {"git", "-C", folder_, "-c", "core.fsmonitor=false", "-c",
                        "log.showSignature=false", "-c", "core.quotePath=false"},
               .env = {{"TZ", "UTC"},
                       {"GIT_ALLOW_PROTOCOL", "none"},
                       {"GIT_DIR", std::nullopt},
                       {"GIT_WORK_TREE", std::nullopt}}};
    git.argv.insert(git.argv.end(), arguments.begin(), arguments.end());
    return RunProcess(git, kGitTimeout, {}, kMaxFileBytes);
  }

  std::string Ask(const Strings& arguments) const {
    ExecResult result = Try(arguments);
    if (!result.ok()) Fail("{}: git {} {}", folder_.string(), arguments[0], Describe(result));
    return std::move(result.out);
  }

  // "<commit> <UTC day>" of the commits on the main line that touch these files, oldest first.
  Strings History(const Strings& files) const {
    Strings log = {
        "log", "--first-parent", "--reverse", "--format=%H %cd", "--date=short-local", "HEAD",
        "--"};
    log.insert(log.end(), files.begin(), files.end());
    return Split(Ask(log), "\n");
  }

  // What the scan is known through, and its source.
  Json Provenance() const {
    const Strings head = Split(Ask({"log", "-1", "--format=%H %cd", "--date=short-local", "HEAD"}));
    return {{"known_through", CredibleDay("HEAD", head.at(1))},
            {"source", "a scan of the repository at commit " + head.at(0).substr(0, 12)}};
  }

 private:
  fs::path folder_;
};

// The first group of a POSIX extended expression, in which ^ and $ match at each line.
std::optional<std::string> FirstGroup(const std::string& pattern, const std::string& text) {
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NEWLINE) != 0) {
    Fail("scan.patterns: '{}' is not a regular expression", Printable(pattern));
  }
  std::array<regmatch_t, 2> groups{};
  const bool matches = regexec(&compiled, text.c_str(), groups.size(), groups.data(), 0) == 0;
  regfree(&compiled);
  if (!matches || groups[1].rm_so < 0) return std::nullopt;
  return text.substr(groups[1].rm_so, groups[1].rm_eo - groups[1].rm_so);
}

std::optional<std::string> PinAt(const Checkout& checkout, const std::string& commit,
                                 const Json& recipe) {
  for (const std::string& file : recipe.at("files").get<Strings>()) {
    const ExecResult blob = checkout.Try({"cat-file", "blob", commit + ":" + file});
    std::optional<std::string> found = blob.ok() ? std::optional("") : std::nullopt;
    for (const std::string& pattern : recipe.at("patterns").get<Strings>()) {
      if (found) found = FirstGroup(Substitute(pattern, {{"previous", *found}}), blob.out);
    }
    if (!found) continue;
    if (!recipe.contains("versions")) return found;
    if (recipe["versions"].contains(*found)) return recipe["versions"][*found];
    Fail("commit {} pins '{}'; add the engine's version in it to scan.versions", commit,
         Printable(*found, 60));
  }
  return std::nullopt;
}

Json ScanPins(const Checkout& checkout, const Json& recipe) {
  Json pins = Json::array();
  std::optional<std::string> version;
  for (const std::string& line : checkout.History(recipe.at("files"))) {
    const Strings commit = Split(line);
    version = PinAt(checkout, commit.at(0), recipe);
    if (!version || (!pins.empty() && pins.back()["version"] == *version)) continue;
    // Clocks differ, so a commit may be dated before its parent.
    const std::string date = std::max(CredibleDay("commit " + commit[0], commit.at(1)),
                                      pins.empty() ? "" : pins.back().value("date", ""));
    pins.push_back({{"date", date}, {"commit", commit[0].substr(0, 12)}, {"version", *version}});
  }
  // Otherwise the last pin seen would pass for the present one.
  if (!version) Fail("no pin at HEAD in {}; is this the right checkout?", Join(recipe.at("files")));
  return pins;
}

std::string ScanReleases(const Settings& settings, const Checkout& checkout,
                         const std::string& engine) {
  const auto known = LoadBody(settings, "releases", engine);
  const auto listed = ReleasesIn(known ? known->document : Json::object(), "releases", engine);
  Body body = LoadImported(settings, "releases", engine);
  const std::string tags = checkout.Ask(
      {"for-each-ref", "--format=%(refname:strip=2) %(creatordate:short-local)", "refs/tags"});
  int found = 0;
  int added = 0;
  for (const std::string& line : Split(tags, "\n")) {
    const Strings tag = Split(line);
    const auto version = ParseRelease(tag.at(0));
    if (!version || version->is_snapshot || tag.size() != 2) continue;
    ++found;
    // A date already known may be a corrected one: a tag can be made under embargo.
    const auto is_same = [&](const Release& release) { return release.version == *version; };
    if (std::any_of(listed.begin(), listed.end(), is_same)) continue;
    body.document["releases"][tag[0]] = CredibleDay("the tag " + tag[0], tag[1]);
    ++added;
  }
  if (found == 0) Fail("the checkout has no release tag; run git fetch --tags there");
  body.document.update(checkout.Provenance());
  SaveImported(settings, "releases", engine, body);
  return fmt::format("{}: {} release tags, {} of them new", engine, found, added);
}

std::string ScanHarnesses(const Settings& settings, const Checkout& checkout,
                          const std::string& engine) {
  const ExecResult grep = checkout.Try(
      {"grep", "-lIE", "--no-color", kHarnessPattern, "HEAD", "--", "*.c", "*.cc", "*.cpp", "*.go",
       "*.rs", ":(exclude,glob)**/vendor/**", ":(exclude,glob)**/third_party/**"});
  const bool found_none = grep.end == ExecResult::End::kExited && grep.status == 1;
  if (!grep.ok() && !found_none) Fail("git grep {}", Describe(grep));
  Json harnesses = Json::array();
  for (const std::string& line : Split(grep.out, "\n")) {
    const std::string path = line.substr(line.find(':') + 1);
    const Strings history = checkout.History({":(literal)" + path});
    harnesses.push_back({{"path", path}});
    if (!history.empty()) harnesses.back()["since"] = Split(history.front()).at(1);
  }
  // The other steps are not in the tree, so a scan does not make an existing body fresh.
  Body body = LoadImported(settings, "fuzzing", engine);
  if (!LoadBody(settings, "fuzzing", engine)) body.document = checkout.Provenance();
  body.document["harnesses"] = harnesses;
  SaveImported(settings, "fuzzing", engine, body);
  return fmt::format("{}: {} fuzz harnesses", engine, harnesses.size());
}

}  // namespace

Strings ScanEngine(const Settings& settings, const fs::path& checkout, const std::string& engine) {
  const Fd lock = LockEvidence(settings);
  FindEngine(LoadKnownEngines(settings), engine);
  const Checkout repository(checkout);
  return {ScanReleases(settings, repository, engine), ScanHarnesses(settings, repository, engine)};
}

Strings ScanProduct(const Settings& settings, const fs::path& checkout,
                    const std::string& product) {
  const Fd lock = LockEvidence(settings);
  const Checkout repository(checkout);
  const auto known = LoadBody(settings, "pins", product);
  const Json paths = known ? known->document.value("paths", Json::object()) : Json::object();
  Body body{.document = repository.Provenance()};
  Strings lines;
  for (const auto& path : paths.items()) {
    if (!path.value().contains("scan")) continue;
    const Json scanned = ScanPins(repository, path.value()["scan"]);
    // What is known from before the scanned files existed, or after an old checkout ends, stays.
    Json pins = Json::array();
    const Json listed = path.value().value("pins", Json::array());
    std::copy_if(listed.begin(), listed.end(), std::back_inserter(pins),
                 [&](const Json& pin) { return pin["date"] < scanned.front()["date"]; });
    for (const Json& pin : scanned) {
      if (pins.empty() || pins.back()["version"] != pin["version"]) pins.push_back(pin);
    }
    std::copy_if(listed.begin(), listed.end(), std::back_inserter(pins),
                 [&](const Json& pin) { return pin["date"] > body.document["known_through"]; });
    body.document["paths"][path.key()]["pins"] = pins;
    PathsIn({{"paths", {{path.key(), {{"follows", "pin"}, {"pins", pins}}}}}}, product);
    lines.push_back(fmt::format(
        "{}, {}: {} pins in the checkout, the last {} on {}", product, path.key(), scanned.size(),
        Printable(scanned.back().value("version", ""), 60), scanned.back().value("date", "")));
  }
  if (lines.empty()) {
    Fail("evidence/pins/{}.yaml has no install path with a `scan` key", Printable(product, 60));
  }
  SaveImported(settings, "pins", product, body);
  return lines;
}

}  // namespace sm
