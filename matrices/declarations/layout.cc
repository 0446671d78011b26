#include "matrices/declarations/layout.h"

#include <unistd.h>

#include <deque>
#include <set>

#include "matrices/declarations/content.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

// The folder may also hold a whole root file system. Ours are searched in full, and of the rest
// this many entries, the shallowest first.
constexpr size_t kMostForeignEntries = 20'000;
constexpr size_t kMostStraysNamed = 10;

const Strings& OwnFolders() {
  static const Strings folders = {"products", "baselines", "evidence"};
  return folders;
}

bool IsEvidenceKind(const std::string& name) {
  return Contains(Strings{"advisories", "releases", "fuzzing", "pins", "kernel"}, name);
}

// Whether a loader reads the file at this path, given by its parts below the operator's folder.
bool IsRead(const Strings& path) {
  const fs::path name = path.back();
  if (path[0] == "evidence" && path.size() == 4) {
    return path[1] == "imported" && (IsEvidenceKind(path[2]) || path[2] == "kernel-records") &&
           name.extension() == ".json";
  }
  if (!IsYamlName(name)) return false;
  if (path.size() == 1) return name.stem() == "qualification";
  if (path[0] == "products") return path.size() == 2;
  if (path[0] == "baselines")
    return path.size() == 2 || (path.size() == 3 && !path[1].starts_with('.'));
  if (path[0] != "evidence") return false;
  return path.size() == 2 ? name.stem() == "policy" : path.size() == 3 && IsEvidenceKind(path[1]);
}

// Whether a file at this path is in a folder from which files are read.
bool IsBesideReadFiles(Strings path) {
  path.back() = "a.yaml";
  return IsRead(path);
}

// As in "runc.yaml.txt", "runc.yamll" and "runc.ymal".
bool HasYamlInName(const std::string& name) {
  const Strings parts = Split(Lowered(name), ". ");
  return parts.size() > 1 &&
         std::any_of(parts.begin() + 1, parts.end(), [](const std::string& part) {
           return part.starts_with('y') && Intended(part, {"yaml", "yml"});
         });
}

// What an editor, a merge or a template keeps beside a file that is read.
bool IsCompanion(const fs::path& file) {
  const std::string name = file.filename();
  if (name.starts_with(".#") || name.starts_with("._") || name.starts_with('#')) return true;
  if (name.starts_with('.') && MatchesAny(name, {"*.sw?", "*.tmp", "*~"})) return true;
  if (!MatchesAny(name, {"*~", "*.bak", "*.orig", "*.old", "*.rej", "*.save", "*.dpkg-*", "*.rpm*",
                         "*.j2", "*.in", "*.tmpl", "*.tpl", "*.template", "*.example", "*.sample",
                         "*.asc", "*.sig", "*.sha256", "*.license"})) {
    return false;
  }
  const fs::path original =
      name.ends_with('~') ? fs::path(name.substr(0, name.size() - 1)) : file.stem();
  std::error_code ignored;
  return fs::exists(file.parent_path() / original, ignored);
}

std::string WhereItBelongs(Content content) {
  switch (content) {
    case Content::kBaseline:
      return "a baseline is baselines/<product>.yaml or baselines/<product>/<name>.yaml";
    case Content::kEvidence:
      return "evidence is evidence/<kind>/<name>.yaml, the kinds being advisories, releases, "
             "fuzzing, pins and kernel";
    case Content::kEvidencePolicy:
      return "the policy on evidence is evidence/policy.yaml";
    case Content::kRules:
      return "the rules are qualification.yaml";
    case Content::kProduct:
    case Content::kProductPatch:
      return "a product is products/<id>.yaml";
    default:
      return "";
  }
}

class LayoutCheck {
 public:
  explicit LayoutCheck(const Settings& settings) : config_(fs::canonical(*settings.config)) {
    for (const fs::path& root : {DataFolder(), config_}) {
      for (const auto& [id, file] : ListYamlFiles(root / "products")) ids_.push_back(id);
    }
    std::error_code ignored;
    skipped_ = {SuiteFolder(), fs::canonical(settings.results, ignored)};
  }

  Strings FindStrays() {
    Walk({Strings()}, false);
    // With nothing to read, the real folder may be a hidden one inside, or lie above.
    if (read_.empty()) Walk(std::move(hidden_), true);
    for (const Strings& path : unread_) Examine(path);
    if (read_.empty() && strays_.empty()) LookAbove();
    return strays_;
  }

 private:
  fs::path FileAt(const Strings& path) const { return config_ / Join(path, "/"); }

  static bool IsOwnFolder(const std::string& name) {
    return Intended(name, OwnFolders()).has_value();
  }

  // In one of our folders, or one that is spelt nearly so, at any depth.
  static bool IsInOwnFolder(const Strings& path) {
    return std::any_of(path.begin(), path.end() - 1, IsOwnFolder);
  }

  void Walk(std::deque<Strings> folders, bool enters_hidden) {
    for (; !folders.empty(); folders.pop_front()) {
      const Strings folder = folders.front();
      const bool is_own = folder.empty() || IsOwnFolder(folder[0]);
      // A folder that we may not list matters only if it is ours.
      if (!is_own && (foreign_entries_ > kMostForeignEntries ||
                      access(FileAt(folder).c_str(), R_OK | X_OK) != 0))
        continue;
      for (const fs::path& entry : ListFolder(FileAt(folder))) {
        foreign_entries_ += is_own ? 0 : 1;
        Strings path = Concatenate(folder, {entry.filename()});
        if (!Visit(entry, path)) continue;
        const bool is_hidden = path.back().starts_with('.') && !IsOwnFolder(path.back());
        (is_hidden && !enters_hidden ? hidden_ : folders).push_back(std::move(path));
      }
    }
  }

  // True if it is a folder to search.
  bool Visit(const fs::path& entry, const Strings& path) {
    std::error_code error;
    const fs::path target = fs::canonical(entry, error);
    std::error_code ignored;
    const bool is_link = fs::is_symlink(entry, ignored);
    const bool may_be_ours = IsOwnFolder(path.back()) || IsInOwnFolder(path);
    if (error) {
      const bool is_meant = IsRead(path) || (path.size() == 1 ? may_be_ours : IsOwnFolder(path[0]));
      if (is_link && is_meant && !IsCompanion(entry)) {
        Refuse(path, fmt::format("this link leads nowhere ({})", error.message()));
      }
      return false;
    }
    if (fs::is_directory(target) && !IsRead(path)) {
      if (Contains(Strings{".git", "node_modules"}, path.back())) return false;
      if (skipped_.contains(target) && !may_be_ours) return false;
      // Two products may share a folder by links. A link back up would never end.
      return !is_link || (may_be_ours && !LeadsBackUp(path, target));
    }
    if (IsRead(path)) {
      read_.insert(target);
      if (!fs::is_regular_file(target)) Refuse(path, "this is not a plain file");
    } else if (fs::is_regular_file(target)) {
      unread_.push_back(path);
    }
    return false;
  }

  bool LeadsBackUp(Strings path, const fs::path& target) const {
    while (!path.empty()) {
      path.pop_back();
      const fs::path above = fs::canonical(FileAt(path));
      if (std::mismatch(target.begin(), target.end(), above.begin(), above.end()).first ==
          target.end())
        return true;
    }
    return false;
  }

  // As in "runc", "runc.json", "baselines.yaml" and "Qualification.yml".
  bool IsNamedForUs(const std::string& name) const {
    const std::string stem = Lowered(name.substr(0, name.find('.')));
    return (Contains(ids_, stem) || IsOwnFolder(stem) || Intended(stem, {"qualification"})) &&
           (HasYamlInName(name) ||
            Contains(Strings{"", ".json", ".txt"}, Lowered(fs::path(name).extension())));
  }

  // The less the content says, the more the name and the place must.
  bool IsMeantForUs(const Strings& path, Content content) const {
    const std::string& name = path.back();
    const bool is_yaml = HasYamlInName(name) && !name.starts_with('.');
    const bool is_at_top = path.size() == 1;
    switch (content) {
      case Content::kForeign:
        return is_yaml && IsBesideReadFiles(path);
      case Content::kUnclear:
        if (IsBesideReadFiles(path)) return is_yaml || IsNamedForUs(name);
        if (is_at_top) return is_yaml && IsNamedForUs(name);
        // A folder among the products may hold a product's templates.
        return is_yaml && (IsOwnFolder(path[path.size() - 2]) || path[0] == "baselines");
      case Content::kProductPatch:
        return (IsNamedForUs(name) && (is_at_top || IsInOwnFolder(path))) ||
               (is_yaml && !is_at_top && IsOwnFolder(path[path.size() - 2]));
      default:
        return true;
    }
  }

  void Examine(const Strings& path) {
    const fs::path file = FileAt(path);
    std::error_code ignored;
    if (IsCompanion(file) || read_.contains(fs::canonical(file, ignored))) return;
    const bool is_json = Lowered(file.extension()) == ".json";
    // Other files may be private, and are not opened.
    if (!HasYamlInName(path.back()) && !IsNamedForUs(path.back()) && !IsInOwnFolder(path) &&
        (!is_json || path.size() > 1)) {
      return;
    }
    const Content content = ContentOf(file, ids_);
    if (IsMeantForUs(path, content)) {
      RefuseUnread(path, content);
    } else if (is_json && path[0] == "evidence" && IsBesideReadFiles(path)) {
      Refuse(path, "this file is not read; take records in with `sandbox-matrix evidence import`");
    }
  }

  void RefuseUnread(const Strings& path, Content content) {
    Strings advice;
    const auto own = std::find_if(path.begin(), path.end() - 1, IsOwnFolder);
    if (own != path.end() - 1 && !Contains(OwnFolders(), *own)) {
      advice.push_back(
          fmt::format("for '{}', did you mean '{}'?", *own, Nearest(*own, OwnFolders())));
    } else if (own != path.end() - 1 && own != path.begin()) {
      advice.push_back(fmt::format("should SANDBOX_MATRIX_CONFIG be {}?",
                                   FileAt(Strings(path.begin(), own)).string()));
    } else if (const auto above = FolderAbove()) {
      advice.push_back(fmt::format("should SANDBOX_MATRIX_CONFIG be {}?", above->string()));
    } else if (IsBesideReadFiles(path)) {
      advice.emplace_back("its name must end in .yaml or .yml, and not begin with a dot");
    }
    if (const std::string place = WhereItBelongs(content); !place.empty())
      advice.insert(advice.begin(), place);
    if (advice.empty()) advice.emplace_back("move it to its place, or out of this folder");
    Refuse(path, "this file is not read; " + Join(advice, "; "));
  }

  // The folder that was meant, if this one is itself one of ours or lies directly in one.
  std::optional<fs::path> FolderAbove() const {
    for (const fs::path& folder : {config_, config_.parent_path()}) {
      if (read_.empty() && Contains(OwnFolders(), folder.filename().string()))
        return folder.parent_path();
    }
    return std::nullopt;
  }

  void LookAbove() {
    const std::optional<fs::path> above = FolderAbove();
    if (!above) return;
    for (const char* folder : {"products", "baselines", "evidence/advisories"}) {
      if (access((*above / folder).c_str(), R_OK) != 0) continue;
      for (const auto& [name, file] : ListYamlFiles(*above / folder)) {
        const Content content = ContentOf(file, ids_);
        if (content == Content::kForeign || content == Content::kUnclear) continue;
        strays_.push_back(
            fmt::format("{}: this file is not read; should SANDBOX_MATRIX_CONFIG be {}?",
                        file.string(), above->string()));
      }
    }
  }

  void Refuse(const Strings& path, const std::string& cause) {
    strays_.push_back(fmt::format("{}: {}", FileAt(path).string(), cause));
  }

  fs::path config_;
  Strings ids_;
  std::set<fs::path> skipped_;
  std::set<fs::path> read_;  // With links resolved, since a link's target is read through it.
  std::vector<Strings> unread_;
  std::deque<Strings> hidden_;
  size_t foreign_entries_ = 0;
  Strings strays_;
};

}  // namespace

void CheckConfigLayout(const Settings& settings) {
  if (!settings.config || !fs::is_directory(*settings.config)) return;
  Strings strays = LayoutCheck(settings).FindStrays();
  if (strays.empty()) return;
  if (strays.size() > kMostStraysNamed) {
    const size_t more = strays.size() - kMostStraysNamed;
    strays.resize(kMostStraysNamed);
    strays.push_back(fmt::format("and {} more", more));
  }
  throw Error(Join(strays, "\n"));
}

}  // namespace sm
