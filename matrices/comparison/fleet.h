// The runs of many hosts. Only a few are in memory at once, and of the rest a number a cell.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "matrices/comparison/missing_host.h"
#include "matrices/document/document.h"
#include "matrices/document/format.h"
#include "matrices/qualification/analysis.h"
#include "matrices/results/run.h"

namespace sm {

// One way in which a cell came out, stored once for all the hosts where it did.
struct Reading {
  Cell cell;            // From the first such host, without its details.
  std::string shown;    // The verdict in short, with the kernel that answered.
  std::string failure;  // Its FailureLabel, or empty if it did not fail.
};

struct FleetAnswer {
  std::string product;
  size_t question = 0;
  Grade grade = Grade::kNotMeasured;
  std::string rule;
  bool structurally_unmeasured = false;
  std::string reason;
  Tone tone = Tone::kPlain;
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
  std::map<std::string, std::string> exploited;  // By product: the kernel's CVEs of KEV in reach.
  std::vector<FleetAnswer> answers;
  std::vector<uint32_t> readings;  // Indices into Fleet::readings.
};

struct Fleet {
  std::vector<FleetHost> hosts;
  std::vector<MissingHost> missing;
  std::vector<Reading> readings;

  size_t size() const { return hosts.size() + missing.size(); }
};

// Shards of one host are merged. All other runs stay apart, even with one alias. A folder
// without usable results is a missing host, and such a file throws.
Fleet LoadFleet(const Strings& files, const Rubric& rubric);

// Reads a host's files again, in full.
RunResults LoadHost(const FleetHost& host);

// 2 if a host is missing, else 1 if any has a regression, else 2 if any is incomplete, else 0.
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

// The variants that failed, in the order of their cells' names.
std::vector<Variant> FindFleetFailures(const Fleet& fleet);

// The names of hosts, by something that they have in common.
using HostsBy = std::map<std::string, Strings>;

// What fails a host's run whatever its cells say.
HostsBy FindFleetProblems(const Fleet& fleet);

// As in "on 2 hosts: alpha, beta".
std::string OnHosts(const Strings& hosts);

std::string FleetCsv(const Fleet& fleet);
std::string FleetJson(const Fleet& fleet, const Rubric& rubric);
std::string FleetSarif(const Fleet& fleet, const Rubric& rubric,
                       const std::filesystem::path& config);

// In any format.
std::string RenderFleet(const Fleet& fleet, const Rubric& rubric, const Presentation& presentation);

}  // namespace sm
