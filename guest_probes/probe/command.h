// The probe's commands. A file adds one by defining a Command at namespace scope.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "guest_probes/wire/record.h"

namespace sm::probe {

using Arguments = std::vector<std::string>;

class Command {
 public:
  // Gets the arguments after the command's name, and returns the exit status.
  using Function = int (*)(const Arguments&);

  Command(std::string_view name, Function function);
};

// A command that only answers, and so can also be a call in a batch. It throws on bad arguments.
class ReadingCommand {
 public:
  using Function = wire::Record (*)(const Arguments&);

  ReadingCommand(std::string_view name, Function function);
};

// The answer of the ReadingCommand that the first word names. Throws if there is none.
wire::Record TakeReading(const Arguments& call);

// Prints the record and returns the exit status.
int Answer(const wire::Record& record);

// Prints the cause to standard error and returns the exit status.
int Refuse(const std::string& cause);

}  // namespace sm::probe
