#include "tools/remedies/apply.h"

#include "matrices/declarations/yaml.h"
#include "matrices/seccomp/narrow.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/remedies/dialect.h"
#include "tools/remedies/shared_folders.h"

namespace sm {
namespace {

constexpr GuestUser kNobody = {65534, 65534};

const Json& AllowList() {
  static const Json list =
      LoadYaml(DataFolder() / "policies/allow-list.yaml", LoadSchema("allow-list"));
  return list;
}

Json JoinRules(Json rules, const Remedies& remedies) {
  for (const Remedy* remedy : remedies)
    rules.insert(rules.end(), remedy->deny.begin(), remedy->deny.end());
  return rules;
}

// A trace does not show arguments, so a call that has rules on them keeps those.
Json WidenedBy(Strings traced, Json rules) {
  std::erase_if(traced, [&](const std::string& name) { return !RulesFor({name}, rules).empty(); });
  rules.push_back({{"names", traced}});
  return rules;
}

Narrowing NarrowingOf(const Choice& choice) {
  Narrowing narrowing{
      .denied = JoinRules(Json::array(), choice.applied),
      .keeps_32bit_entry = HasFilter(choice.reopened, Remedy::Filter::kNativeEntry)};
  const bool is_widened = HasFilter(choice.applied, Remedy::Filter::kWidenedList);
  const Json& general = AllowList()["general"];
  const Json listed = is_widened ? WidenedBy(choice.traced, general) : general;
  if (HasFilter(choice.applied, Remedy::Filter::kTracedCalls)) {
    Strings needed = choice.traced;
    for (const Json& rule : AllowList()["always"]) needed = Concatenate(needed, rule["names"]);
    narrowing.allowed = JoinRules(RulesFor(needed, listed), choice.reopened);
  } else if (is_widened || HasFilter(choice.applied, Remedy::Filter::kAllowList)) {
    narrowing.allowed = JoinRules(listed, choice.reopened);
  }
  return narrowing;
}

// The ceiling does not say for which arguments a call is allowed. Such a call gets our own rules on
// arguments, which are within Docker's and Podman's, and is refused if we have none.
Json BuiltInPolicy(const Choice& choice) {
  const Finding& ceiling = choice.ceiling;
  if (ceiling.filter == Filtered::kNone) return {};
  if (ceiling.verdict != Verdict::kMeasured) {
    throw Unavailable("ours would replace the engine's own filter, which only root can read");
  }
  Strings whole;
  Strings conditional;
  for (const std::string& item : ceiling.items) {
    if (!Contains(item, ':'))
      (Contains(ceiling.items, item + ":any") ? whole : conditional).push_back(item);
  }
  Json rules = {{{"action", "SCMP_ACT_ALLOW"}, {"names", whole}}};
  for (Json rule : RulesFor(conditional, JoinRules(AllowList()["general"], choice.reopened))) {
    rule["action"] = "SCMP_ACT_ALLOW";
    if (rule.contains("args")) rules.push_back(std::move(rule));
  }
  return {{"defaultAction", "SCMP_ACT_ERRNO"}, {"defaultErrnoRet", ENOSYS}, {"syscalls", rules}};
}

// Each step may rest on those before it.
class Applier {
 public:
  Applier(const Product& product, const Choice& choice)
      : choice_(choice),
        dialect_(DialectOf(product)),
        folders_(product, *dialect_, !choice.is_for_export) {}

  Applied Apply() {
    for (const auto step : {&Applier::ChangeShares, &Applier::ChangeTerms, &Applier::ChangeUser,
                            &Applier::MapIds, &Applier::GuardKernelFiles}) {
      for (const Remedy* remedy : choice_.applied)
        Attempt({remedy}, [&] { (this->*step)(*remedy); });
    }
    Remedies of_filter = choice_.applied;
    std::erase_if(of_filter, [](const Remedy* one) { return !one->changes_filter(); });
    if (!of_filter.empty()) Attempt(of_filter, [&] { ChangeFilter(); });
    return {dialect_->Document(), obstacles_};
  }

 private:
  template <typename Change>
  void Attempt(const Remedies& remedies, Change change) {
    try {
      change();
    } catch (const Unavailable& obstacle) {
      for (const Remedy* remedy : remedies) obstacles_.emplace(remedy, obstacle.what());
    }
  }

  void ChangeShares(const Remedy& remedy) {
    for (const std::string& path : remedy.hide) folders_.Hide(path);
    for (const std::string& path : remedy.replace) folders_.Replace(path);
    for (const std::string& path : remedy.freeze) folders_.Freeze(path);
    for (const std::string& part : remedy.guard) folders_.Guard(part);
  }

  void ChangeTerms(const Remedy& remedy) {
    for (const std::string& name : dialect_->Names()) {
      if (remedy.terms.contains(name)) return dialect_->Change(remedy.terms.at(name));
    }
  }

  void ChangeUser(const Remedy& remedy) {
    if (remedy.user == Remedy::User::kNobody) return dialect_->RunAs(kNobody);
    const std::optional<GuestUser> owner = folders_.WorkspaceOwner();
    if (remedy.user == Remedy::User::kOwner && owner) dialect_->RunAs(*owner);
  }

  void MapIds(const Remedy& remedy) {
    if (remedy.map_ids) dialect_->MapIds(folders_.HasWritableWorkspace());
  }

  // No mount point could be made for a mask inside another, or for what the host lacks.
  bool NeedsMask(const std::string& path) const {
    for (const Remedy* remedy : choice_.applied) {
      for (const std::string& other : remedy->mask) {
        if (other != path && IsIn(path, other)) return false;
      }
    }
    std::error_code closed;
    return fs::exists(path, closed);
  }

  void GuardKernelFiles(const Remedy& remedy) {
    for (const std::string& path : remedy.read_only) {
      if (NeedsMask(path)) dialect_->Protect(path);
    }
    for (const std::string& path : remedy.mask) {
      if (NeedsMask(path)) Attempt({&remedy}, [&] { dialect_->Mask(path); });
    }
  }

  void ChangeFilter() {
    const std::optional<Json> own = dialect_->OwnPolicy();
    dialect_->SetPolicy(Narrowed(own ? *own : BuiltInPolicy(choice_), NarrowingOf(choice_)));
  }

  const Choice& choice_;
  std::unique_ptr<Dialect> dialect_;
  SharedFolders folders_;
  std::map<const Remedy*, std::string> obstacles_;
};

}  // namespace

bool HasFilter(const Remedies& remedies, Remedy::Filter filter) {
  return std::ranges::any_of(remedies, [&](const Remedy* one) { return one->filter == filter; });
}

Applied ApplyRemedies(const Product& product, const Choice& choice) {
  return Applier(product, choice).Apply();
}

}  // namespace sm
