#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrices/declarations/settings.h"
#include "matrices/support/json.h"
#include "matrices/support/text.h"

namespace sm {

// An engine that has a body of advisories, and how records name it.
struct KnownEngine {
  std::string id;
  std::string repository;  // github.com/owner/name; may be empty.
  Strings names;
  Json osv_packages = Json::array();
  bool takes_all = false;  // The operator says that every record given is about this engine.

  // A product, package, module or repository name, in any of the spellings that records use.
  bool IsCalled(std::string_view name) const;
  bool IsInRepository(std::string_view url) const;
  bool IsNamedIn(std::string_view prose) const;

  // Whether packages there carry upstream's version numbers, as a distribution's do not.
  bool IsUpstreamEcosystem(const std::string& ecosystem) const;
};

std::vector<KnownEngine> LoadKnownEngines(const Settings& settings);

// Throws, naming the nearest id, if there is none.
const KnownEngine& FindEngine(const std::vector<KnownEngine>& engines, const std::string& id);

}  // namespace sm
