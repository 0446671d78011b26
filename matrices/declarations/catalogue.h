#pragma once

#include <string>
#include <vector>

#include "matrices/declarations/product.h"
#include "matrices/support/json.h"
#include "matrices/support/probe_history.h"

namespace sm {

// One entry of data/catalogues. Cells, docs and reports derive from it.
struct Probe {
  std::string id;
  std::string axis;
  std::string kind;               // probe, benchmark or documentary.
  std::string set;                // "study" for the study's own probes, which are counted apart.
  std::string suite;              // Which TEST_P runs it.
  std::string purpose;            // Why an exposure matters.
  std::string source;             // What is called or read.
  std::string remedy;             // What to do about an exposure.
  Json options = Json::object();  // The suite's own settings.
  int boots = 1;                  // Sandboxes that the cell may boot, for its time-out.
  bool exclusive = false;         // A product runs one such cell at a time.
  std::string when;               // A JSON pointer: only products that have it get the cell.
  std::string for_each;  // A JSON pointer to a map: a cell for each key, put in "{key}" of the id.
  ProbeHistory history;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Probe, id, axis, kind, set, suite, purpose, source, remedy,
                                   options, boots, exclusive, when, for_each, history)

// In the design's order.
const Strings& Axes();

// By axis, with kind "probe" first, then by file name, then as declared.
std::vector<Probe> LoadCatalogue();

// The product's cells. One made by `for_each` has its member in options "key" and "value".
std::vector<Probe> ProbesFor(const Product& product, const std::vector<Probe>& catalogue);

}  // namespace sm
