// The `spec` and `flags` of an OCI runtime.
#include "matrices/declarations/guest_path.h"
#include "matrices/support/files.h"
#include "tools/remedies/dialect.h"
#include "tools/remedies/options.h"

namespace sm {
namespace {

GuestMount ReadOciMount(const Json& entry) {
  const Strings options = entry.value("options", Strings());
  const bool is_bind =
      entry.value("type", "") == "bind" || Contains(options, "bind") || Contains(options, "rbind");
  const Strings modes = {"ro", "rro", "rw", "rrw"};
  const auto mode =
      std::find_first_of(options.rbegin(), options.rend(), modes.begin(), modes.end());
  return {.source = is_bind ? entry.value("source", "") : "",
          .destination = entry.at("destination"),
          .read_only = mode != options.rend() && mode->ends_with("ro")};
}

GuestMount ReadOciDevice(const Json& entry) {
  return {.source = entry.value("path", ""), .destination = entry.value("path", "")};
}

// Those that protect a share also protect a part of it that is mounted again.
Strings RestrictionsOf(const Json& entry) {
  Strings options = entry.value("options", Strings());
  std::erase_if(options, [](const std::string& one) {
    return !Contains(Strings{"nosuid", "nodev", "noexec"}, one);
  });
  return options;
}

class OciDialect : public Dialect {
 public:
  explicit OciDialect(const Product& product)
      : document_(product.document), is_gvisor_(product.engine() == "gvisor") {}

  Strings Names() const override { return is_gvisor_ ? Strings{"gvisor", "oci"} : Strings{"oci"}; }

  void Change(const EngineTerms& terms) override {
    document_["spec"].merge_patch(terms.spec);
    if (!terms.own_namespace.empty()) Unshare(terms.own_namespace);
    EngineOptions flags = ReadFlags(document_.value("flags", Strings()));
    DropOptions(terms.drop, flags);
    const Strings words = Concatenate(WordsOf(flags), terms.add);
    if (words != document_.value("flags", Strings())) document_["flags"] = words;
  }

  std::vector<GuestMount> Mounts() const override {
    std::vector<GuestMount> mounts;
    for (const Json& entry : List("/mounts")) mounts.push_back(ReadOciMount(entry));
    for (const Json& entry : List("/linux/devices")) mounts.push_back(ReadOciDevice(entry));
    return mounts;
  }

  void Add(const GuestMount& mount) override {
    Json list = List("/mounts");
    std::vector<GuestMount> mounts = Mounts();
    mounts.resize(list.size());
    const std::optional<size_t> under = MountAt(mounts, mount.destination);
    Json entry = {{"destination", mount.destination}};
    if (mount.source.empty()) {
      entry.update({{"type", "tmpfs"},
                    {"source", "tmpfs"},
                    {"options", {"nosuid", "nodev", "mode=1777", "size=512m"}}});
    } else {
      const Strings kept = under ? RestrictionsOf(list[*under]) : Strings();
      entry.update({{"type", "bind"},
                    {"source", mount.source},
                    {"options", Concatenate({"rbind", mount.read_only ? "ro" : "rw"}, kept)}});
    }
    // At the end, unless that would cover another mount: the list then only grows.
    const auto covered = std::find_if(
        mounts.begin() + static_cast<ptrdiff_t>(under ? *under + 1 : 0), mounts.end(),
        [&](const GuestMount& other) { return MountAt({mount}, other.destination).has_value(); });
    list.insert(list.begin() + (covered - mounts.begin()), entry);
    At("/mounts") = list;
  }

  void Remove(const GuestMount& mount) override {
    EraseFrom("/mounts", [&](const Json& entry) { return ReadOciMount(entry) == mount; });
    EraseFrom("/linux/devices", [&](const Json& entry) { return ReadOciDevice(entry) == mount; });
  }

  void MakeReadOnly(const GuestMount& mount) override {
    for (Json& entry : At("/mounts")) {
      if (ReadOciMount(entry) != mount) continue;
      Strings options = entry.value("options", Strings());
      std::erase_if(options, [](const std::string& one) { return one == "rw" || one == "rrw"; });
      entry["options"] = Concatenate(options, {"ro"});
    }
  }

  void Mask(const std::string& path) override { AddPath("/linux/maskedPaths", path); }

  void Protect(const std::string& path) override {
    const std::vector<GuestMount> mounts = Mounts();
    const std::optional<size_t> holder = MountAt(mounts, path);
    if (holder && !mounts[*holder].read_only) AddPath("/linux/readonlyPaths", path);
  }

  void RunAs(GuestUser user) override {
    At("/process/user/uid") = user.uid;
    At("/process/user/gid") = user.gid;
    EraseFrom("/process/user/additionalGids", [](const Json& gid) { return gid == 0; });
  }

  void MapIds(bool keeps_user) override {
    if (!List("/linux/uidMappings").empty()) return;
    Unshare("user");
    for (const std::string id : {"uid", "gid"}) {
      const Json::json_pointer own("/spec/process/user/" + id);
      const uint64_t kept = keeps_user ? document_.value(own, uint64_t{0}) : 0;
      for (const auto& [inside, outside, count] : UnusedIdRanges(kept)) {
        At("/linux/" + id + "Mappings")
            .push_back({{"containerID", inside}, {"hostID", outside}, {"size", count}});
      }
    }
  }

  std::optional<Json> OwnPolicy() const override {
    const Json policy = document_.value("/spec/linux/seccomp"_json_pointer, Json());
    return policy.empty() ? Json() : policy;
  }

  void SetPolicy(const Json& policy) override { At("/linux/seccomp") = policy; }
  Json Document() const override { return document_; }

 private:
  Json& At(const std::string& pointer) { return document_[Json::json_pointer("/spec" + pointer)]; }

  Json List(const std::string& pointer) const {
    const Json list = document_.value(Json::json_pointer("/spec" + pointer), Json());
    return list.is_array() ? list : Json::array();
  }

  template <typename Predicate>
  void EraseFrom(const std::string& pointer, Predicate is_unwanted) {
    Json::array_t list = List(pointer);
    if (std::erase_if(list, is_unwanted) > 0) At(pointer) = list;
  }

  void AddPath(const std::string& pointer, const std::string& path) {
    for (const Json& listed : List(pointer)) {
      if (IsIn(path, GuestPath(listed))) return;
    }
    At(pointer).push_back(path);
  }

  void Unshare(const std::string& type) {
    const Json own = {{"type", type}};
    if (Contains(List("/linux/namespaces"), own)) return;
    EraseFrom("/linux/namespaces",
              [&](const Json& entry) { return entry.value("type", "") == type; });
    At("/linux/namespaces").push_back(own);
  }

  Json document_;
  bool is_gvisor_;
};

}  // namespace

std::unique_ptr<Dialect> MakeOciDialect(const Product& product) {
  return std::make_unique<OciDialect>(product);
}

}  // namespace sm
