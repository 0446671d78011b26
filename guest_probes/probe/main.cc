// The program that runs inside a sandbox. It observes and never judges.
#include <cstdio>
#include <map>
#include <stdexcept>

#include "guest_probes/probe/command.h"

namespace sm::probe {
namespace {

std::map<std::string_view, Command::Function>& Commands() {
  static std::map<std::string_view, Command::Function> commands;
  return commands;
}

std::map<std::string_view, ReadingCommand::Function>& Readings() {
  static std::map<std::string_view, ReadingCommand::Function> readings;
  return readings;
}

int Dispatch(const Arguments& words) {
  if (!words.empty() && Readings().contains(words.front())) return Answer(TakeReading(words));
  if (!words.empty() && Commands().contains(words.front())) {
    return Commands().at(words.front())(Arguments(words.begin() + 1, words.end()));
  }
  std::string known;
  for (const auto& [name, function] : Commands()) known.append(" ").append(name);
  for (const auto& [name, function] : Readings()) known.append(" ").append(name);
  return Refuse("the commands are" + known);
}

}  // namespace

Command::Command(std::string_view name, Function function) { Commands()[name] = function; }

ReadingCommand::ReadingCommand(std::string_view name, Function function) {
  Readings()[name] = function;
}

wire::Record TakeReading(const Arguments& call) {
  const auto reading = Readings().find(call.at(0));
  if (reading == Readings().end()) throw std::invalid_argument("no such reading: " + call[0]);
  return reading->second({call.begin() + 1, call.end()});
}

int Answer(const wire::Record& record) {
  return std::fputs(wire::Encode(record).c_str(), stdout) >= 0 && std::fflush(stdout) == 0 ? 0 : 1;
}

int Refuse(const std::string& cause) {
  std::fprintf(stderr, "sandbox-matrix-probe: %s\n", cause.c_str());
  return 2;
}

}  // namespace sm::probe

int main(int argc, char** argv) {
  try {
    return sm::probe::Dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    return sm::probe::Refuse(error.what());
  }
}
