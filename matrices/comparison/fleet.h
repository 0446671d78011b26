// The runs of many hosts. Only a few are in memory at once, and of the rest a number a cell.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "matrices/document/format.h"
#include "matrices/qualification/analysis.h"
#include "matrices/results/run.h"

namespace sm {

// One way in which a cell came out, stored once for all the hosts where it did.
struct Reading {
  Cell cell;          // From the first such host, without its details.
  std::string shown;  // The verdict in short, with the kernel that answered.
};

struct FleetAnswer {
  std::string product;
  size_t question = 0;
  Grade grade = Grade::kNotMeasured;
  std::string rule;
  bool structurally_unmeasured = false;
};

struct FleetHost {
  std::string name;  // The alias; "alias #2" and so on where several runs have one alias.
  Strings files;     // More than one if it is made of shards.
  RunInfo info;
  int status = 0;
  bool partial = false;
  std::string gated_by;
  Strings gate_gaps;                           // The notices of ListGateGaps, without their cells.
  std::map<std::string, std::string> engines;  // By product that ran: version and accelerator.
  std::map<std::string, std::string> unfixed_escapes;  // By product.
  std::vector<FleetAnswer> answers;
  std::vector<uint32_t> readings;  // Indices into Fleet::readings.
};

struct Fleet {
  std::vector<FleetHost> hosts;
  std::vector<Reading> readings;
};

// Shards of one host are merged. All other runs stay apart, even with one alias.
Fleet LoadFleet(const Strings& files, const Rubric& rubric);

// Reads a host's files again, in full.
RunResults LoadHost(const FleetHost& host);

// 1 if any host has a regression, else 2 if any could not be measured, else 0.
int ExitStatus(const Fleet& fleet);

// A reading with the names of its hosts.
struct Variant {
  const Reading* reading = nullptr;
  Strings hosts;
};

// By the cell's name.
std::map<std::string, std::vector<Variant>> VariantsOf(const Fleet& fleet);

// The cells that were measured with different results, the commonest first. A host that skipped
// the cell, or had an error there, takes no side.
std::map<std::string, std::vector<Variant>> FindDisagreements(const Fleet& fleet);

std::string RenderFleet(const Fleet& fleet, const Rubric& rubric, const Presentation& presentation);

}  // namespace sm
