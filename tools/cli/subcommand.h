// A subcommand of `sandbox-matrix` is one file that defines a Subcommand at namespace scope.
// CLI11 stays behind this header, since it is slow to compile.
#pragma once

#include <functional>
#include <string>

#include "matrices/support/text.h"

namespace CLI {
class App;
}

namespace sm {

inline constexpr int kExitFine = 0;
inline constexpr int kExitRegression = 1;
inline constexpr int kExitCouldNot = 2;

// Declares a command line. The variables must outlive the parse: keep them in a shared_ptr that
// the action holds. A name without dashes is a positional argument.
class Usage {
 public:
  Usage(CLI::App& app, std::function<int()>& chosen) : app_(app), chosen_(chosen) {}

  Usage& Flag(const std::string& name, bool& value, const std::string& help);
  Usage& Option(const std::string& name, std::string& value, const std::string& help);
  Usage& Option(const std::string& name, int& value, const std::string& help);
  Usage& Option(const std::string& name, Strings& values, const std::string& help);
  Usage& Choice(const std::string& name, std::string& value, const Strings& choices,
                const std::string& help);
  Usage& Require(const std::string& name);  // Of an option declared before.

  // Everything from the first argument that is not the command's own, less a leading "--".
  Usage& Rest(Strings& values);
  Usage& Footer(const std::string& text);
  Usage Nested(const std::string& name, const std::string& summary);

  // Returns the exit status. An exception is printed and gives kExitCouldNot.
  void Action(std::function<int()> action);

 private:
  CLI::App& app_;
  std::function<int()>& chosen_;
  Strings* rest_ = nullptr;
};

struct Subcommand {
  // One with no summary is the suite's own plumbing, and hidden from --help.
  Subcommand(const char* name, const char* summary, void (*declare)(Usage& usage));
};

// Is checked before the named subcommand's action, and throws to refuse it.
struct Precondition {
  Precondition(const char* name, void (*check)());
};

int RunCommandLine(int argc, char** argv);

}  // namespace sm
