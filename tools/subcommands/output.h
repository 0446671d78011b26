// The options that `report` and `diff` share.
#pragma once

#include <string>
#include <string_view>

#include "matrices/document/format.h"
#include "tools/cli/subcommand.h"

namespace sm {

class Output {
 public:
  void Declare(Usage& usage);

  // Without --format, the ending of the --output file decides.
  Presentation presentation() const;

  // Prints the text or writes it in one step, and returns the status to exit with.
  int Deliver(std::string_view text, int status) const;

 private:
  std::string format_;
  std::string file_;
  bool exit_zero_ = false;
};

}  // namespace sm
