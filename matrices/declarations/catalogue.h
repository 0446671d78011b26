#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrices/declarations/product.h"
#include "matrices/support/json.h"
#include "matrices/support/probe_history.h"

namespace sm {

// A module that the kernel would load on demand if the probe ran.
struct ModuleNeed {
  std::string name;
  // If this file has the word `as`, the code is in the kernel already.
  std::string listed_in;
  std::string as;
  bool device = false;  // The probe opens a device node, which it can look for without opening it.

  bool operator==(const ModuleNeed&) const = default;
};

// What a probe needs. Its cell is not measured without these, and says which one is missing.
struct Needs {
  bool local = false;           // A sandbox that is known to run on this host.
  bool root = false;            // The suite itself runs as root.
  std::string program;          // A program on the host.
  bool lasting_engine = false;  // Where an engine answers the guest, one that outlives an exec.
  bool processes = false;       // The engine's host processes are within reach.
  ModuleNeed module;            // Loaded already, or the operator allows loading. None if unnamed.

  bool operator==(const Needs&) const = default;
};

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
  Json options = Json::object();  // As declared. They are read through probe_options.h.
  Needs needs;
  int boots = 1;           // Sandboxes that the cell may boot, for its time-out.
  bool exclusive = false;  // A product runs one such cell at a time.
  std::string when;        // A JSON pointer: only products that have it get the cell.
  std::string for_each;  // A JSON pointer to a map: a cell for each key, put in "{key}" of the id.
  ProbeHistory history;

  // False for the documentary cells that rest on records alone, whatever the sandbox's settings.
  bool observes_guest() const { return kind != "documentary" || needs.local; }
};

void to_json(Json& json, const Probe& probe);
void from_json(const Json& json, Probe& probe);

// By axis, with kind "probe" first, then by file name, then as declared. Throws, naming the file,
// if an entry or its options are wrong.
std::vector<Probe> LoadCatalogue();
std::vector<Probe> LoadCatalogue(const std::filesystem::path& folder);

// The product's cells. One made by `for_each` has its member in the option "value".
std::vector<Probe> ProbesFor(const Product& product, const std::vector<Probe>& catalogue);

}  // namespace sm
