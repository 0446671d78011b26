#include "tools/harden/destination.h"

#include <unistd.h>

#include "fixtures/keeper/state.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

fs::path RequireConfig(const Settings& settings) {
  if (!settings.config) {
    Fail(
        "set SANDBOX_MATRIX_CONFIG to your configuration folder; the hardened product is written "
        "there");
  }
  return *settings.config;
}

void RequireWritable(fs::path folder) {
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder)) Fail("{} is not a folder", folder.string());
  if (access(folder.c_str(), W_OK) != 0) FailErrno("cannot write in {}", folder.string());
}

bool IsPrivate(const std::string& file) {
  return (fs::status(file).permissions() & fs::perms::others_read) == fs::perms::none;
}

}  // namespace

Destination::Destination(const Settings& settings, const Product& original,
                         const fs::path& export_folder, bool may_replace)
    : config_(RequireConfig(settings)),
      id_("hardened-" + original.id),
      file_(config_ / "products" / (id_ + ".yaml")),
      export_folder_(export_folder.empty() ? fs::path() : ResolvedPath(export_folder)),
      originals_(original.files),
      declaration_(DumpJson(original.document)),
      may_replace_(may_replace) {
  if (!IsProductId(id_))
    Fail("{} would be longer than a product's name may be, {} letters", id_, kLongestProductId);
  if (const auto files = ListYamlFiles(config_ / "products"); files.contains(id_))
    file_ = files.at(id_);
  if (original.document.contains("config")) {
    const fs::path config = original.document["config"].get<std::string>();
    originals_.push_back(fs::is_directory(config) ? config / "config.json" : config);
  }
  for (const char* own : {"products", "baselines", "evidence"}) {
    if (IsIn(export_folder_, ResolvedPath(config_ / own))) {
      Fail("--export: the suite reads the files in {}; choose another folder",
           (config_ / own).string());
    }
  }
  Check(export_folder_.empty() ? EngineExport() : ExportHardened(original, {}));
}

void Destination::CheckFree(const fs::path& path) const {
  RequireWritable(path.parent_path());
  if (!fs::exists(fs::symlink_status(path))) return;
  const auto is_this = [&](const std::string& file) {
    return ResolvedPath(file) == ResolvedPath(path);
  };
  if (std::ranges::any_of(originals_, is_this) ||
      declaration_.find(path.string()) != std::string::npos) {
    Fail("{} belongs to the original, which is never changed", path.string());
  }
  if (fs::is_directory(path)) Fail("{} is a folder", path.string());
  if (!may_replace_) Fail("{} exists; add --force to replace it", path.string());
}

void Destination::Check(const EngineExport& exported) const {
  CheckFree(file_);
  for (const auto& [name, content] : exported.files) CheckFree(export_folder_ / name);
}

// What is copied from a private file may be a key.
void Destination::Put(const fs::path& path, const std::string& content) const {
  const bool is_private = std::ranges::any_of(originals_, IsPrivate);
  fs::create_directories(path.parent_path());
  if (is_private) {
    WritePrivateFile(path, content);
  } else {
    WriteFile(path, content, Durability::kSynced);
  }
  if (!content.starts_with("#!")) return;
  fs::permissions(path, is_private ? fs::perms{0100} : fs::perms{0111}, fs::perm_options::add);
}

void Destination::Write(const std::string& product_text, const EngineExport& exported) const {
  const Fd turn = LockFolder(config_);
  Check(exported);
  Put(file_, product_text);
  for (const auto& [name, content] : exported.files) Put(export_folder_ / name, content);
}

}  // namespace sm
