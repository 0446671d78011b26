#include "tools/cli/subcommand.h"

#include <unistd.h>

#include <map>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "matrices/support/error.h"
#include "matrices/support/install.h"
#include "matrices/support/legible.h"

namespace sm {
namespace {

struct Declaration {
  std::string summary;
  void (*declare)(Usage&);
};

std::map<std::string, Declaration>& Declarations() {
  static std::map<std::string, Declaration> declarations;
  return declarations;
}

std::multimap<std::string, void (*)()>& Preconditions() {
  static std::multimap<std::string, void (*)()> preconditions;
  return preconditions;
}

// An exception would not do: the JSON library allocates as it frees, which would end in an abort.
[[noreturn]] void ExitForLackOfMemory() {
  std::fputs("sandbox-matrix: out of memory; the input is too large for this process's limit\n",
             stderr);
  _exit(kExitCouldNot);
}

void CheckSubcommandName(const std::string& name) {
  if (name.starts_with('-') || Declarations().contains(name)) return;
  Strings visible;
  for (const auto& [known, declaration] : Declarations()) {
    if (!declaration.summary.empty()) visible.push_back(known);
  }
  Fail("unknown command '{}'; did you mean '{}'?", Printable(name, 60), Nearest(name, visible));
}

int ParseAndRun(int argc, char** argv) {
  CLI::App app("Measures how well sandbox products isolate untrusted code.", "sandbox-matrix");
  app.set_version_flag("--version", fmt::format("sandbox-matrix {}", SuiteVersion()));
  app.require_subcommand(1);
  std::function<int()> chosen;
  for (const auto& [name, declaration] : Declarations()) {
    CLI::App& command = *app.add_subcommand(name, declaration.summary);
    if (declaration.summary.empty()) command.group("");
    Usage usage(command, chosen);
    declaration.declare(usage);
  }
  app.footer("Exit status: 0 fine, 1 regression, 2 could not do it.");
  if (argc > 1) CheckSubcommandName(argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitFine : kExitCouldNot;
  }
  for (const auto& [name, check] : Preconditions()) {
    if (app.got_subcommand(name)) check();
  }
  return chosen();
}

}  // namespace

Usage& Usage::Flag(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
  return *this;
}

Usage& Usage::Option(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help);
  return *this;
}

Usage& Usage::Option(const std::string& name, int& value, const std::string& help) {
  app_.add_option(name, value, help);
  return *this;
}

Usage& Usage::Option(const std::string& name, Strings& values, const std::string& help) {
  app_.add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
  return *this;
}

Usage& Usage::Choice(const std::string& name, std::string& value, const Strings& choices,
                     const std::string& help) {
  app_.add_option(name, value, help)->check(CLI::IsMember(choices));
  return *this;
}

Usage& Usage::Require(const std::string& name) {
  app_.get_option(name)->required();
  return *this;
}

Usage& Usage::Rest(Strings& values) {
  rest_ = &values;
  app_.prefix_command();
  // With a positional still open, CLI11 keeps what follows "--" in this subcommand.
  app_.add_option("arguments", values, "Passed on")
      ->check(CLI::Validator([](const std::string&) { return std::string("passed on"); }, ""));
  app_.validate_positionals();
  return *this;
}

Usage& Usage::Footer(const std::string& text) {
  app_.footer(text);
  return *this;
}

Usage Usage::Nested(const std::string& name, const std::string& summary) {
  app_.require_subcommand(1);
  return {*app_.add_subcommand(name, summary), chosen_};
}

void Usage::Action(std::function<int()> action) {
  app_.callback([&app = app_, &chosen = chosen_, rest = rest_, action = std::move(action)] {
    if (rest != nullptr) {
      *rest = app.remaining();
      if (!rest->empty() && rest->front() == "--") rest->erase(rest->begin());
    }
    chosen = action;
  });
}

Subcommand::Subcommand(const char* name, const char* summary, void (*declare)(Usage&)) {
  Declarations()[name] = {summary, declare};
}

Precondition::Precondition(const char* name, void (*check)()) {
  Preconditions().emplace(name, check);
}

int RunCommandLine(int argc, char** argv) {
  std::set_new_handler(ExitForLackOfMemory);
  try {
    const int status = ParseAndRun(argc, argv);
    if (std::fflush(stdout) != 0) FailErrno("cannot write the output");
    return status;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    fmt::print(stderr, "sandbox-matrix: {}\n", LegibleLines(error.what()));
    return kExitCouldNot;
  }
}

}  // namespace sm
