#include "tools/evidence/engine.h"

#include <algorithm>
#include <cctype>

#include "matrices/evidence/store.h"
#include "matrices/support/error.h"

namespace sm {
namespace {

std::string CanonicalName(std::string_view name) {
  name = Trim(name);
  if (const size_t scheme = name.find("://"); scheme != std::string_view::npos) {
    name.remove_prefix(scheme + 3);
  }
  if (name.ends_with(".git")) name.remove_suffix(4);
  std::string canonical(name);
  for (char& c : canonical) {
    c = c == ' ' || c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return canonical;
}

// A path also covers what lies below it, such as a module's packages.
bool NameCovers(const std::string& known, const std::string& name) {
  if (known.empty() || !name.starts_with(known)) return false;
  return name.size() == known.size() || (name[known.size()] == '/' && Contains(known, '/'));
}

}  // namespace

bool KnownEngine::IsCalled(std::string_view name) const {
  const std::string canonical = CanonicalName(name);
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& known) { return NameCovers(known, canonical); });
}

bool KnownEngine::IsInRepository(std::string_view url) const {
  return url.find("://") != std::string_view::npos && IsCalled(url);
}

bool KnownEngine::IsNamedIn(std::string_view prose) const {
  std::string text = Lowered(std::string(prose));
  std::replace(text.begin(), text.end(), ' ', '-');
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return !name.empty() && text.find(name) != std::string::npos;
  });
}

bool KnownEngine::IsUpstreamEcosystem(const std::string& ecosystem) const {
  const std::string name = Lowered(ecosystem);
  // GitHub says "rust" where OSV says "crates.io", and "other" for a program in C.
  return Contains(Strings{"", "go", "crates.io", "rust", "git", "oss-fuzz", "other"}, name) ||
         std::any_of(osv_packages.begin(), osv_packages.end(), [&](const Json& package) {
           return Lowered(package.value("ecosystem", "")) == name;
         });
}

std::vector<KnownEngine> LoadKnownEngines(const Settings& settings) {
  std::vector<KnownEngine> engines;
  for (const std::string& id : BodyNames(settings, "advisories")) {
    const Json document = LoadBody(settings, "advisories", id).value().document;
    KnownEngine engine{.id = id,
                       .repository = CanonicalName(document.value("repository", "")),
                       .names = document.value("names", Strings()),
                       .osv_packages = document.value("osv_packages", Json::array())};
    const std::string owner_and_name = engine.repository.substr(engine.repository.find('/') + 1);
    engine.names.insert(engine.names.end(), {id, engine.repository, owner_and_name});
    for (const Json& package : engine.osv_packages) engine.names.push_back(package["name"]);
    for (std::string& name : engine.names) name = CanonicalName(name);
    engines.push_back(std::move(engine));
  }
  return engines;
}

const KnownEngine& FindEngine(const std::vector<KnownEngine>& engines, const std::string& id) {
  Strings ids;
  for (const KnownEngine& engine : engines) {
    if (engine.id == id) return engine;
    ids.push_back(engine.id);
  }
  Fail(
      "unknown engine '{0}'; did you mean '{1}'? Declare a new one in evidence/advisories/{0}.yaml",
      Printable(id, 60), Nearest(id, ids));
}

}  // namespace sm
