// run.sh, which starts an engine as the suite does, with common tools in place of the launcher.
#pragma once

#include <map>
#include <string>

#include "matrices/declarations/product.h"

namespace sm {

class RunScript {
 public:
  // Begins with the product's `env`, `cwd`, `user` and `wrapper`.
  explicit RunScript(const Product& product);

  void SetUsage(const std::string& arguments, const Strings& remarks = {});

  // Each is a line of the command. The script's own arguments follow the last.
  void Add(const Strings& words);
  void AddVerbatim(const std::string& text) { command_.push_back(text); }

  // The script, and the files that it names.
  std::map<std::string, std::string> Files() const;

 private:
  std::string Quoted(const std::string& word);
  void AddSurroundings(const Product& product);
  void AddWrapper(Strings wrapper);
  void OpenFilter(const std::string& policy_file, const std::string& descriptor);

  Json declared_files_;
  std::map<std::string, std::string> files_;
  std::string usage_;
  Strings steps_;
  Strings command_;
};

}  // namespace sm
