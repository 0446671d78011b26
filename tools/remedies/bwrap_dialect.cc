// A command that calls bubblewrap. The order of its options matters, so `run` is written anew.
#include "fixtures/sandbox/engine_user.h"
#include "fixtures/sandbox/environment.h"
#include "matrices/declarations/yaml_output.h"
#include "matrices/support/error.h"
#include "tools/remedies/dialect.h"
#include "tools/remedies/options.h"

namespace sm {
namespace {

// It has no destination if the option mounts nothing.
GuestMount ReadBwrapMount(const EngineOption& option) {
  const bool is_read_only = option.name.starts_with("--ro-");
  if (MatchesAny(option.name, {"--*bind", "--*bind-try"})) {
    return {option.values[0], option.values[1], is_read_only};
  }
  const bool mounts = MatchesAny(
      option.name, {"--tmpfs", "--proc", "--dev", "--mqueue", "--*overlay", "--*bind-*"});
  return mounts ? GuestMount{"", option.value(), is_read_only} : GuestMount();
}

class BwrapDialect : public Dialect {
 public:
  explicit BwrapDialect(const Product& product)
      : product_(product),
        document_(product.document),
        command_(ReadBwrapCommand(product)),
        own_options_(command_.options) {
    const Strings words = Concatenate(OwnWrapper(), WordsOf(own_options_));
    while (Contains(words, std::to_string(filter_fd_))) --filter_fd_;
  }

  Strings Names() const override { return {"bubblewrap"}; }

  void Change(const EngineTerms& terms) override {
    DropOptions(terms.drop, command_.options);
    for (const EngineOption& option : ReadBwrapOptions(terms.add)) Insert({option});
    const std::map<std::string, std::string> values = {{"kept_variables", KeptVariables()},
                                                       {"filter_fd", std::to_string(filter_fd_)}};
    for (const std::string& word : terms.wrapper) wrapper_.push_back(Substitute(word, values));
    if (terms.tmpfs_bytes > 0) tmpfs_bytes_ = terms.tmpfs_bytes;
  }

  std::vector<GuestMount> Mounts() const override {
    std::vector<GuestMount> mounts;
    std::ranges::transform(command_.options, std::back_inserter(mounts), ReadBwrapMount);
    return mounts;
  }

  void Add(const GuestMount& mount) override {
    // Any other mount forbids devices, and more programs fail at a refusal than at an empty file.
    if (mount.source == kEmptyFile)
      return Insert({MakeOption("--dev-bind", {kEmptyFile, mount.destination})});
    if (!mount.source.empty()) {
      return Insert({MakeOption(mount.read_only ? "--ro-bind" : "--bind",
                                {mount.source, mount.destination})});
    }
    EngineOptions added = {MakeOption("--tmpfs", {mount.destination})};
    if (mount.read_only) added.push_back(MakeOption("--remount-ro", {mount.destination}));
    Insert(added);
    may_hide_probe_ |= !mount.read_only;
  }

  void Remove(const GuestMount& mount) override {
    std::erase_if(command_.options,
                  [&](const EngineOption& one) { return ReadBwrapMount(one) == mount; });
  }

  void MakeReadOnly(const GuestMount& mount) override {
    for (EngineOption& option : command_.options) {
      if (ReadBwrapMount(option) != mount || option.name.starts_with("--dev-")) continue;
      option =
          MakeOption(option.name.ends_with("-try") ? "--ro-bind-try" : "--ro-bind", option.values);
    }
  }

  void Mask(const std::string& path) override {
    const std::vector<GuestMount> mounts = Mounts();
    const std::optional<size_t> holder = MountAt(mounts, path);
    const bool is_there =
        holder && (!mounts[*holder].source.empty() || command_.options[*holder].name == "--proc");
    if (is_there && mounts[*holder].source != kEmptyFile) Add(MaskOver(path));
  }

  // A read-only mount could only bring in the host's own /proc. Programs read these two folders.
  void Protect(const std::string& path) override {
    if (path != "/proc/sys" && path != "/sys") Mask(path);
  }

  // The guest is whoever starts bubblewrap, under another name at most.
  void RunAs(GuestUser user) override {
    DropOptions({"--uid 0", "--gid 0"}, command_.options);
    if (EngineUid(product_) != 0) return;
    const std::optional<Account> account = FindAccount(std::to_string(user.uid));
    if (!account) throw Unavailable("that user has no account on this host");
    document_["user"] = account->name;
  }

  std::optional<Json> OwnPolicy() const override { return Json(); }

  void SetPolicy(const Json& policy) override {
    const std::string name = FreeFileName(document_, "seccomp");
    const std::string fd = std::to_string(filter_fd_);
    document_["files"][name] = FormatWrappedJson(policy, kPolicyColumns);
    wrapper_ = Concatenate({"{launcher}", "--seccomp", "{dir}/" + name, "--seccomp-fd", fd, "--"},
                           wrapper_);
    // A trial cannot add the option again, and needs to unless the filter stops its marker.
    const bool stops_marker = policy.at("defaultAction") != "SCMP_ACT_ALLOW" &&
                              policy.dump().find("getitimer") == std::string::npos;
    if (!stops_marker && document_.contains("layers")) document_["layers"].erase("seccomp");
    // Only this option can be repeated. Ours comes last, as it may deny the call that adds a
    // filter.
    bool has_own = false;
    for (EngineOption& option : command_.options) {
      if (option.name == "--seccomp") option = MakeOption("--add-seccomp-fd", option.values);
      has_own |= option.name == "--add-seccomp-fd";
    }
    command_.options.push_back(MakeOption(has_own ? "--add-seccomp-fd" : "--seccomp", {fd}));
  }

  Json Document() const override {
    Json document = document_;
    if (!wrapper_.empty()) document["wrapper"] = Concatenate(wrapper_, OwnWrapper());
    BwrapDialect finished = *this;
    if (tmpfs_bytes_ > 0) finished.BoundEachTmpfs();
    EngineOptions& options = finished.command_.options;
    if (may_hide_probe_ && command_.guest.back() == "{probe}") {
      options.push_back(MakeOption("--ro-bind", {"{probe}", "{probe}"}));
    }
    if (options == own_options_) return document;
    document["run"] = Concatenate(Concatenate(command_.start, WordsOf(options)), command_.guest);
    document.erase("flags");
    // A `run` of the operator's would get the caller's environment where a shipped one does not.
    if (!InheritsEnvironment(product_, "run")) document["inherit_env"] = false;
    return document;
  }

 private:
  Strings OwnWrapper() const { return product_.document.value("wrapper", Strings()); }

  // For `env -S`, which fills them in, so that no value stands in a file or on a command line.
  std::string KeptVariables() const {
    Json variables = {{"PATH", ""}};
    variables.merge_patch(document_.value("env", Json::object()));
    Strings kept;
    for (const auto& variable : variables.items())
      kept.push_back(fmt::format("{0}=${{{0}}}", variable.key()));
    return Join(kept, " ");
  }

  // At the end, unless a mount would then cover what an option puts inside it.
  void Insert(const EngineOptions& added) {
    EngineOptions& options = command_.options;
    const std::string place = ReadBwrapMount(added.front()).destination;
    const std::optional<size_t> under = place.empty() ? std::nullopt : MountAt(Mounts(), place);
    if (under ? options[*under] == added.front() : Contains(options, added.front())) return;
    const auto first = options.begin() + static_cast<ptrdiff_t>(under ? *under + 1 : 0);
    const auto covered = std::find_if(first, options.end(), [&](const EngineOption& other) {
      return !place.empty() && MustFollow(other, place);
    });
    options.insert(covered - PrefixesBefore(first, covered), added.begin(), added.end());
  }

  // Whether the option works inside the place, or freezes a folder that holds it.
  static bool MustFollow(const EngineOption& option, const std::string& place) {
    if (option.name == "--remount-ro" && MountAt({{"", option.value()}}, place)) return true;
    const bool names_place =
        !ReadBwrapMount(option).destination.empty() ||
        Contains(Split("--remount-ro --dir --file --symlink --chmod"), option.name);
    return names_place && MountAt({{"", place}}, option.value());
  }

  // These options belong to the one after them.
  static ptrdiff_t PrefixesBefore(EngineOptions::const_iterator first,
                                  EngineOptions::const_iterator option) {
    auto start = option;
    while (start != first && Contains(Split("--perms --size --overlay-src"), (start - 1)->name))
      --start;
    return option - start;
  }

  // bubblewrap's root and its /dev are each a tmpfs too, and neither takes a size.
  void BoundEachTmpfs() {
    EngineOptions& options = command_.options;
    if (!MountAt(Mounts(), "/") && !Contains(options, MakeOption("--remount-ro", {"/"}))) {
      options.insert(options.begin(), MakeOption("--tmpfs", {"/"}));
    }
    if (Contains(options, MakeOption("--dev", {"/dev"}))) {
      if (options[MountAt(Mounts(), "/dev/shm").value()].name == "--dev") Add({"", "/dev/shm"});
      Insert({MakeOption("--remount-ro", {"/dev"})});
    }
    for (auto option = options.begin(); option != options.end(); ++option) {
      if (option->name != "--tmpfs" ||
          Contains(options, MakeOption("--remount-ro", option->values)))
        continue;
      const auto prefixes = option - PrefixesBefore(options.begin(), option);
      if (std::ranges::find(prefixes, option, "--size", &EngineOption::name) != option) continue;
      option = options.insert(option, MakeOption("--size", {std::to_string(tmpfs_bytes_)})) + 1;
    }
  }

  Product product_;
  Json document_;
  BwrapCommand command_;
  EngineOptions own_options_;
  Strings wrapper_;
  int filter_fd_ = 99;
  int64_t tmpfs_bytes_ = 0;
  bool may_hide_probe_ = false;
};

}  // namespace

std::unique_ptr<Dialect> MakeBwrapDialect(const Product& product) {
  return std::make_unique<BwrapDialect>(product);
}

}  // namespace sm
