#include "matrices/evidence/future.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "matrices/support/date.h"

namespace sm {
namespace {

using DateVisitor = std::function<void(const std::string& what, std::string& day)>;

// Whatever is malformed is passed over here, and refused by what reads it.
void VisitDocumentDates(Json& document, const DateVisitor& visit) {
  const auto visit_member = [&](Json& holder, const std::string& key, const std::string& what) {
    if (!holder.contains(key) || !holder[key].is_string()) return;
    auto& day = holder[key].get_ref<std::string&>();
    if (ParseDate(day)) visit(what, day);
  };
  visit_member(document, "known_through", "known_through");
  if (document.contains("releases")) {
    Json& releases = document["releases"];
    for (const auto& release : releases.items()) {
      visit_member(releases, release.key(), release.key());
    }
  }
  if (!document.contains("paths")) return;
  for (const auto& path : document["paths"].items()) {
    if (!path.value().contains("pins")) continue;
    for (Json& pin : path.value()["pins"]) visit_member(pin, "date", "a pin of " + path.key());
  }
}

}  // namespace

std::string LatestCredibleDay() { return FormatDate(Today() + std::chrono::days(1)); }

bool IsNewerRevision(const std::string& stored, const std::string& other) {
  return stored > other && stored.substr(0, 10) <= LatestCredibleDay();
}

std::string LaterKnownThrough(const std::string& stored, const std::string& day) {
  return IsNewerRevision(stored, day) ? stored : day;
}

Strings FutureDates(const Body& layer, const std::string& horizon) {
  Strings found;
  const auto note = [&](const std::string& what, const std::string& day) {
    if (day <= horizon) return;
    found.push_back(fmt::format("{} is dated {}, in the future", Printable(what, 80), day));
  };
  Json document = layer.document;
  VisitDocumentDates(document, note);
  for (const Advisory& advisory : layer.advisories) {
    note(advisory.id, std::max(advisory.public_since(), advisory.withdrawn));
  }
  return found;
}

void DisregardFutureDates(Body& layer, const std::string& horizon, std::string known_through) {
  std::string newest = known_through > horizon ? "" : std::move(known_through);
  VisitDocumentDates(layer.document, [&](const std::string& /*what*/, const std::string& day) {
    if (day <= horizon) newest = std::max(newest, day);
  });
  VisitDocumentDates(layer.document, [&](const std::string& /*what*/, std::string& day) {
    if (day > horizon) day = newest.empty() ? FormatDate(Today()) : newest;
  });
  for (Advisory& advisory : layer.advisories) {
    for (std::string* day : {&advisory.published, &advisory.disclosed, &advisory.withdrawn}) {
      if (*day > horizon) day->clear();
    }
  }
}

}  // namespace sm
