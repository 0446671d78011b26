#include "tools/try/draft.h"

#include <unistd.h>

#include "fixtures/keeper/state.h"
#include "matrices/declarations/engines.h"
#include "matrices/declarations/placeholders.h"
#include "matrices/declarations/yaml.h"
#include "matrices/declarations/yaml_output.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "matrices/support/keys.h"

namespace sm {
namespace {

// The suite finds the engine by itself only where that is the command's first word.
bool NeedsVersionCommand(const Draft& draft) {
  const fs::path& program = draft.kind.engine_program;
  const fs::path first = draft.run.front();
  std::error_code ignored;
  return !program.empty() && (EngineOfProgram(first.filename()) != draft.kind.engine ||
                              !fs::equivalent(FindProgram(first).value_or(""), program, ignored));
}

// Evidence on the operator's other products would be refused as having no product. A near miss of
// our names is taken along, so that it is refused.
bool IsEvidenceOn(const Draft& draft, const fs::path& file) {
  const std::string name = file.filename();
  return Intended(file.stem().string(), {draft.id, draft.kind.engine}) ||
         name.starts_with(draft.kind.engine + ".") ||
         EngineOfProgram(file.stem()) == draft.kind.engine;
}

void LinkEvidence(const Draft& draft, const fs::path& from, const fs::path& to, int depth) {
  constexpr int kDeepestEvidence = 2;  // evidence/imported/<kind>/
  for (const fs::path& entry : ListFolder(from)) {
    if (fs::is_directory(entry)) {
      if (depth < kDeepestEvidence) LinkEvidence(draft, entry, to / entry.filename(), depth + 1);
    } else if (depth == 0 || IsEvidenceOn(draft, entry)) {
      fs::create_directories(to);
      fs::create_symlink(entry, to / entry.filename());
    }
  }
}

// A comment. The suite refuses a variable that looks like its own, unless some product names it.
std::string VariablesOfOtherProducts(const Settings& settings) {
  if (!settings.config) return "";
  std::string products;
  for (const fs::path& file : ListFolder(*settings.config / "products")) {
    if (fs::is_regular_file(file)) products += TryReadFile(file).value_or("");
  }
  std::string comment;
  for (const auto& [name, value] : Environment()) {
    if (name.starts_with("SANDBOX_") && products.find(name) != std::string::npos) {
      comment += "# " + Printable(name) + "\n";
    }
  }
  return comment;
}

// A stray file is named where the operator can find it.
Product LoadStaged(const Settings& settings, const std::string& id, const fs::path& folder) {
  try {
    return FindProduct(LoadProducts({.config = folder}), id);
  } catch (const Error& error) {
    const std::string staged = ResolvedPath(folder);
    Strings faults = Split(error.what(), "\n");
    for (std::string& fault : faults) {
      if (fault.starts_with(staged))
        fault.replace(0, staged.size(), settings.config.value_or(staged));
    }
    throw Error(Join(faults, "\n"));
  }
}

}  // namespace

std::string FormatDraft(const Draft& draft) {
  const Identification& kind = draft.kind;
  std::string text = fmt::format("schema: 1\ndriver: command\nclass: {}\nengine: {}\n",
                                 kind.engine_class, YamlWord(kind.engine));
  text += FormatYaml({{"run", draft.run}});
  if (NeedsVersionCommand(draft)) {
    text += FormatYaml({{"version", Strings{kind.engine_program, "--version"}}});
  }
  if (!draft.workspace.empty()) text += FormatYaml({{"workspace", draft.workspace}});
  if (!draft.cwd.empty()) {
    text += "# Where the command was tried.\ncwd: " + YamlWord(draft.cwd) + "\n";
  }
  if (!kind.is_local) {
    text += "# The sandbox was not seen on this host. Delete this if it runs here.\nremote: true\n";
  }
  return text;
}

void CheckNewProductId(const Settings& settings, const std::string& id) {
  if (!IsProductId(id)) {
    Fail("--save: a product's name is up to {} letters, digits, '-' and '_', as in my-jail",
         kLongestProductId);
  }
  if (!settings.config) {
    Fail("--save: set SANDBOX_MATRIX_CONFIG to your configuration folder; products are kept there");
  }
  if (ListYamlFiles(DataFolder() / "products").contains(id)) {
    Fail("--save: {0} is a shipped product; choose another name, such as my-{0}", id);
  }
  const fs::path folder = *settings.config / "products";
  for (const fs::path& file : ListFolder(folder)) {
    if (file.stem() != id || !IsYamlName(file)) continue;
    Fail("--save: {} exists; choose another name, or measure it with `sandbox-matrix run {}`",
         file.string(), id);
  }
  const fs::path nearest = fs::exists(folder) ? folder : *settings.config;
  if (access(nearest.c_str(), W_OK) != 0) FailErrno("--save: cannot write in {}", nearest.string());
}

fs::path SaveDraft(const Settings& settings, const Draft& draft) {
  const Fd turn = LockFolder(settings.config.value());
  CheckNewProductId(settings, draft.id);
  fs::path file = *settings.config / "products" / (draft.id + ".yaml");
  fs::create_directories(file.parent_path());
  if (KeysInCommand(Join(draft.run, " ")).empty()) {
    WriteFile(file, FormatDraft(draft), Durability::kSynced);
  } else {
    WritePrivateFile(file, FormatDraft(draft));
  }
  return file;
}

Product StageDraft(const Settings& settings, const Draft& draft, const fs::path& folder) {
  Draft staged = draft;
  Json run = draft.run;
  if (HasPlaceholder(run, "config")) {
    if (!settings.config)
      Fail("the command holds {{config}}, but SANDBOX_MATRIX_CONFIG is not set");
    FillPlaceholder(run, "config", ResolvedPath(*settings.config));
    staged.run = run;
  }
  fs::remove_all(folder);
  WriteFile(folder / "products" / (draft.id + ".yaml"),
            FormatDraft(staged) + VariablesOfOtherProducts(settings));
  if (settings.config) {
    LinkEvidence(draft, *settings.config / "evidence", folder / "evidence", 0);
    for (const auto& [name, file] : ListYamlFiles(*settings.config)) {
      if (Intended(name, {"qualification"})) fs::create_symlink(file, folder / file.filename());
    }
  }
  Product product = LoadStaged(settings, draft.id, folder);
  if (!product.problem.empty()) throw Error(product.problem);
  if (product.document["run"] != run) Fail("the command has bytes that are not UTF-8 text");
  return product;
}

}  // namespace sm
