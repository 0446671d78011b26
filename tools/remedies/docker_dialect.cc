// The `options` of Docker and Podman.
#include "matrices/declarations/guest_path.h"
#include "matrices/declarations/yaml_output.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "tools/remedies/dialect.h"
#include "tools/remedies/docker_mounts.h"

namespace sm {
namespace {

constexpr const char* kProfileOption = "--security-opt seccomp[=:]*";

// runc lets a mount cover these, for lxcfs, and nothing else in /proc.
bool MayBeMountedOver(const std::string& path) {
  return !IsIn(path, "/proc") || Contains(Strings{"/proc/cpuinfo", "/proc/diskstats",
                                                  "/proc/loadavg", "/proc/meminfo", "/proc/uptime"},
                                          path);
}

class DockerDialect : public Dialect {
 public:
  explicit DockerDialect(const Product& product)
      : document_(product.document),
        options_(ReadFlags(document_.value("options", Strings()))),
        is_podman_(!document_.value("daemon", true)) {
    if (document_.contains("like")) {
      throw Unavailable(
          "it follows a container, which only you may recreate; put that container's flags under "
          "the `options` of a product, harden that, and deploy its --export");
    }
  }

  Strings Names() const override {
    return is_podman_ ? Strings{"podman", "docker"} : Strings{"docker"};
  }

  void Change(const EngineTerms& terms) override {
    const EngineOptions added = ReadFlags(terms.add);
    std::erase_if(options_, [&](const EngineOption& option) {
      return IsAmong(option, terms.drop) && !Contains(added, option);
    });
    for (const EngineOption& option : added) {
      const std::optional<GuestMount> mount = ReadDockerMount(option);
      if (!Contains(options_, option) && !(mount && HasMountAt(mount->destination))) {
        options_.push_back(option);
      }
    }
  }

  // The engine mounts the shallowest first, whatever the order of the options.
  std::vector<GuestMount> Mounts() const override {
    std::vector<GuestMount> mounts;
    for (const EngineOption& option : options_) {
      if (const auto mount = ReadDockerMount(option)) mounts.push_back(*mount);
    }
    std::ranges::sort(mounts, {}, [](const GuestMount& one) { return GuestPath(one.destination); });
    return mounts;
  }

  void Add(const GuestMount& mount) override {
    if (!HasMountAt(mount.destination)) options_.push_back(DockerOptionFor(mount));
  }

  void Remove(const GuestMount& mount) override {
    std::erase_if(options_, [&](const EngineOption& one) { return ReadDockerMount(one) == mount; });
  }

  void MakeReadOnly(const GuestMount& mount) override {
    for (EngineOption& option : options_) {
      if (ReadDockerMount(option) == mount) option = ReadOnlyDockerOption(option);
    }
  }

  void Mask(const std::string& path) override {
    if (is_podman_) return Change({.add = {"--security-opt", "mask=" + path}});
    if (!MayBeMountedOver(path)) {
      throw Unavailable(
          "`docker run` has no option to mask it, and runc refuses a mount there; Podman can mask "
          "it");
    }
    Add(MaskOver(path));
  }

  void RunAs(GuestUser user) override {
    DropOptions({"--user *"}, options_);
    options_.push_back(MakeOption("--user", {fmt::format("{}:{}", user.uid, user.gid)}));
  }

  void MapIds(bool keeps_user) override {
    if (!is_podman_) {
      throw Unavailable("Docker maps ids only with userns-remap in the daemon's settings");
    }
    if (document_.value("rootless", false) || !ValueOf("--uidmap").empty()) return;
    Strings ids = Split(keeps_user ? ValueOf("--user") : "", ":");
    ids.resize(2);
    for (const auto& [name, id] : {std::pair{"--uidmap", ids[0]}, {"--gidmap", ids[1]}}) {
      for (const auto& [inside, outside, count] : UnusedIdRanges(ParseInteger(id).value_or(0))) {
        options_.push_back(MakeOption(name, {fmt::format("{}:{}:{}", inside, outside, count)}));
      }
    }
  }

  std::optional<Json> OwnPolicy() const override {
    std::string profile = "builtin";
    for (const EngineOption& option : options_) {
      if (IsAmong(option, {kProfileOption})) {
        profile = option.value().substr(std::string_view("seccomp=").size());
      }
    }
    if (profile == "builtin") return std::nullopt;
    if (profile == "unconfined") return Json();
    const Json files = document_.value("files", Json::object());
    for (const auto& [name, text] : files.items()) {
      if (profile == "{dir}/" + name) return ParseJson(text.get<std::string>(), name);
    }
    return ReadJsonFile(fs::path(document_.value("cwd", "")) / profile);
  }

  void SetPolicy(const Json& policy) override {
    const std::string name = FreeFileName(document_, "seccomp");
    document_["files"][name] = FormatWrappedJson(policy, kPolicyColumns);
    DropOptions({kProfileOption}, options_);
    options_.push_back(MakeOption("--security-opt", {"seccomp={dir}/" + name}));
  }

  Json Document() const override {
    Json document = document_;
    if (document.contains("options") || !options_.empty()) document["options"] = WordsOf(options_);
    return document;
  }

 private:
  bool HasMountAt(const std::string& place) const {
    return std::ranges::any_of(Mounts(), [&](const GuestMount& mount) {
      return GuestPath(mount.destination) == GuestPath(place);
    });
  }

  // The last one counts.
  std::string ValueOf(const std::string& name) const {
    const auto found =
        std::ranges::find(options_.rbegin(), options_.rend(), name, &EngineOption::name);
    return found == options_.rend() ? "" : found->value();
  }

  Json document_;
  EngineOptions options_;
  bool is_podman_;
};

}  // namespace

std::unique_ptr<Dialect> MakeDockerDialect(const Product& product) {
  return std::make_unique<DockerDialect>(product);
}

}  // namespace sm
