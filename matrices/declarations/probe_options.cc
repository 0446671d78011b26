#include "matrices/declarations/probe_options.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "matrices/declarations/catalogue.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

// Remembers which options were asked for, so that any other can be refused.
class OptionReader {
 public:
  explicit OptionReader(const Probe& probe) : probe_(probe) {}

  bool Flag(const std::string& key, bool otherwise = false) {
    const Json* const value = Find(key);
    if (value != nullptr && !value->is_boolean()) Refuse(key, "expected true or false");
    return value != nullptr ? value->get<bool>() : otherwise;
  }

  Strings Words(const std::string& key) {
    const Json* const value = Find(key);
    if (value == nullptr) return {};
    if (!value->is_array() || !std::all_of(value->begin(), value->end(),
                                           [](const Json& word) { return word.is_string(); })) {
      Refuse(key, "expected a list of texts");
    }
    return *value;
  }

  // The place of the option's value among the choices. Unless it is required, none means the first.
  size_t Choice(const std::string& key, const Strings& choices, bool is_required = false) {
    const Json* const value = Find(key);
    if (value == nullptr && !is_required) return 0;
    const std::string word =
        value != nullptr && value->is_string() ? value->get<std::string>() : "";
    const auto choice = std::ranges::find(choices, word);
    if (choice == choices.end()) Refuse(key, "expected one of " + Join(choices));
    return choice - choices.begin();
  }

  std::string Word(const std::string& key, const Strings& choices) {
    return choices[Choice(key, choices, true)];
  }

  std::vector<int> Errnos(const std::string& key) {
    std::vector<int> errnos;
    for (const std::string& name : Words(key)) errnos.push_back(ErrnoNamed(key, name));
    return errnos;
  }

  const Json* Find(const std::string& key) {
    known_.push_back(key);
    const auto value = probe_.options.find(key);
    return value == probe_.options.end() ? nullptr : &*value;
  }

  void RefuseOthers() const {
    for (auto option = probe_.options.begin(); option != probe_.options.end(); ++option) {
      if (Contains(known_, option.key())) continue;
      Refuse(option.key(), known_.empty() ? "its suite has no options"
                                          : "unknown option; there are: " + Join(known_));
    }
  }

  template <typename Options>
  Options Finish(Options options) const {
    RefuseOthers();
    return options;
  }

 private:
  int ErrnoNamed(const std::string& key, const std::string& name) const {
    constexpr int kLastErrno = 255;
    for (int number = 1; number <= kLastErrno; ++number) {
      const char* const known = strerrorname_np(number);
      if (known != nullptr && name == known) return number;
    }
    Refuse(key, fmt::format("'{}' is no errno", Printable(name, 40)));
  }

  [[noreturn]] void Refuse(const std::string& key, const std::string& cause) const {
    Fail("{}: options.{}: {}", probe_.id, Printable(key, 40), cause);
  }

  const Probe& probe_;
  Strings known_;
};

template <auto kOptionsOf>
void CheckBy(const Probe& probe) {
  kOptionsOf(probe);
}

void CheckHasNoOptions(const Probe& probe) { OptionReader(probe).RefuseOthers(); }

}  // namespace

PrimitiveOptions PrimitiveOptionsOf(const Probe& probe) {
  OptionReader read(probe);
  return read.Finish(PrimitiveOptions{.reached_on = read.Errnos("reached_on"),
                                      .denied_on = read.Errnos("denied_on"),
                                      .not_tried = read.Words("not_tried"),
                                      .notes = read.Words("notes"),
                                      .stages = read.Flag("stages"),
                                      .write_needs_sys_admin = read.Flag("write_needs_sys_admin")});
}

BoundaryOptions BoundaryOptionsOf(const Probe& probe) {
  OptionReader read(probe);
  BoundaryOptions options{
      .reading = read.Word("reading", {"namespaces", "folders", "sockets", "block-devices"})};
  if (options.reading == "namespaces") {
    options.namespace_name = read.Word("namespace", {"pid", "net", "ipc"});
  }
  return read.Finish(options);
}

IdentifierOptions IdentifierOptionsOf(const Probe& probe) {
  using Compare = IdentifierOptions::Compare;
  using Parts = IdentifierOptions::Parts;
  OptionReader read(probe);
  const auto compare = static_cast<Compare>(read.Choice("compare", {"values", "counters", "load"}));
  return read.Finish(IdentifierOptions{
      .compare = compare,
      .parts = static_cast<Parts>(read.Choice("parts", {"none", "counters", "addresses", "share"})),
      .commonplace = read.Words("commonplace"),
      .same_in_a_vm = read.Words("same_in_a_vm"),
      .redact = read.Flag("redact", compare == Compare::kValues)});
}

WorkloadOptions WorkloadOptionsOf(const Probe& probe) {
  OptionReader read(probe);
  if (probe.for_each.empty()) {
    return read.Finish(WorkloadOptions{.workload = read.Word("workload", {"light", "heavy"})});
  }
  // ProbesFor puts the product's workload there, which the product's schema has checked.
  const Json* const declared = read.Find("value");
  if (declared == nullptr) return read.Finish(WorkloadOptions());
  return read.Finish(
      WorkloadOptions{.command = declared->at("command"), .repeat = declared->value("repeat", 1)});
}

FileOptions FileOptionsOf(const Probe& probe) {
  OptionReader read(probe);
  const Strings questions = {"read", "write", "real-home", "protected", "outside"};
  return read.Finish(FileOptions{
      .question = static_cast<FileOptions::Question>(read.Choice("question", questions, true)),
      .home = read.Words("home"),
      .project = read.Words("project")});
}

Layer LayerOf(const Probe& probe) {
  Strings names;
  for (const Layer layer : AllLayers()) names.push_back(NameOf(layer));
  OptionReader read(probe);
  return read.Finish(AllLayers()[read.Choice("layer", names, true)]);
}

void CheckOptions(const Probe& probe) {
  static const std::map<std::string, void (*)(const Probe&)> checks = {
      {"inherited-and-state", CheckHasNoOptions},
      {kFilesSuite, CheckBy<FileOptionsOf>},
      {"host-services", CheckHasNoOptions},
      {"egress", CheckHasNoOptions},
      {"privilege", CheckHasNoOptions},
      {"limits", CheckHasNoOptions},
      {"primitive", CheckBy<PrimitiveOptionsOf>},
      {"boundary", CheckBy<BoundaryOptionsOf>},
      {"identifier", CheckBy<IdentifierOptionsOf>},
      {"syscall-footprint", CheckBy<WorkloadOptionsOf>},
      {"layer", CheckBy<LayerOf>},
      {"layer-request", CheckBy<LayerOf>},
      {"all-layers", CheckHasNoOptions},
      {"seccomp-ceiling", CheckHasNoOptions},
      {"devices", CheckHasNoOptions},
      {"cve-history", CheckHasNoOptions},
      {"cve-installed", CheckHasNoOptions},
      {"cve-kernel", CheckHasNoOptions},
      {"patch-upstream", CheckHasNoOptions},
      {"patch-pin", CheckHasNoOptions},
      {"patch-installed", CheckHasNoOptions},
      {"fuzzing", CheckHasNoOptions}};
  const auto check = checks.find(probe.suite);
  if (check == checks.end()) Fail("{}: unknown suite '{}'", probe.id, Printable(probe.suite, 40));
  check->second(probe);
}

}  // namespace sm
