// The options of an engine's command line.
#pragma once

#include <string>
#include <vector>

#include "matrices/declarations/product.h"
#include "matrices/support/text.h"

namespace sm {

struct EngineOption {
  std::string name;  // The long one, with its dashes.
  Strings values;
  Strings words;  // As it was written.

  std::string value() const { return values.empty() ? "" : values.back(); }
  bool operator==(const EngineOption& other) const {
    return name == other.name && values == other.values;
  }
};

using EngineOptions = std::vector<EngineOption>;

EngineOption MakeOption(const std::string& name, const Strings& values = {});
Strings WordsOf(const EngineOptions& options);

// Whether its name and values, with a space between them, match one of the shell patterns.
bool IsAmong(const EngineOption& option, const Strings& patterns);
void DropOptions(const Strings& patterns, EngineOptions& options);

// For words that are all options, each with one value at most, as are Docker's and runsc's.
EngineOptions ReadFlags(const Strings& words);

// A product's `run`, with its `flags` in their place.
struct BwrapCommand {
  Strings start;  // Up to bubblewrap itself, and the mark {flags} if it had one.
  EngineOptions options;
  Strings guest;  // The last word is the probe.
};

// Throws Unavailable if the product does not plainly start bubblewrap for each call.
BwrapCommand ReadBwrapCommand(const Product& product);
EngineOptions ReadBwrapOptions(const Strings& words);

}  // namespace sm
