// The product that `try` makes of a command, and its file.
#pragma once

#include <filesystem>
#include <string>

#include "matrices/declarations/product.h"
#include "tools/try/identify.h"

namespace sm {

struct Draft {
  std::string id;
  Strings run;
  std::filesystem::path cwd;  // Empty if it does not matter.
  Strings workspace;
  Identification kind = {.engine_class = "container", .engine = kUnknownEngine, .is_local = true};
};

std::string FormatDraft(const Draft& draft);

// Throws unless products/<id>.yaml can be added to the operator's folder as a new product.
void CheckNewProductId(const Settings& settings, const std::string& id);

// Never replaces a file. One that seems to hold a key is for its owner's eyes only.
std::filesystem::path SaveDraft(const Settings& settings, const Draft& draft);

// Makes `folder` a configuration folder with only this product, and the operator's rules and their
// evidence on it. Returns the product as the suite reads it from there.
Product StageDraft(const Settings& settings, const Draft& draft,
                   const std::filesystem::path& folder);

}  // namespace sm
