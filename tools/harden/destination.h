// Where the results of `harden` go. Nothing is replaced without --force.
#pragma once

#include <filesystem>
#include <string>

#include "tools/remedies/export.h"

namespace sm {

class Destination {
 public:
  // Throws now what would otherwise show only after the measurements. `export_folder` may be empty.
  Destination(const Settings& settings, const Product& original,
              const std::filesystem::path& export_folder, bool may_replace);

  const std::string& id() const { return id_; }
  const std::filesystem::path& file() const { return file_; }
  const std::filesystem::path& export_folder() const { return export_folder_; }

  // Writes nothing unless it may write all.
  void Write(const std::string& product_text, const EngineExport& exported) const;

 private:
  void CheckFree(const std::filesystem::path& path) const;
  void Check(const EngineExport& exported) const;
  void Put(const std::filesystem::path& path, const std::string& content) const;

  std::filesystem::path config_;
  std::string id_;
  std::filesystem::path file_;
  std::filesystem::path export_folder_;
  Strings originals_;        // The files from which the product was read.
  std::string declaration_;  // The original's document, which may name further files.
  bool may_replace_;
};

}  // namespace sm
