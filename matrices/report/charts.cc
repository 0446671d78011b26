// The page's two charts, as inline SVG with a lane a product.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "matrices/document/escape.h"
#include "matrices/document/html.h"
#include "matrices/report/sections.h"
#include "matrices/support/date.h"

namespace sm {
namespace {

constexpr double kChartWidth = 1100;
constexpr double kPlotLeft = 230;
constexpr double kLaneHeight = 36;
constexpr double kAxisHeight = 24;
constexpr double kLabelCharacterWidth = 6.5;
constexpr std::chrono::days kTimelineSpan{3 * 365};

double LaneMiddle(size_t lane) {
  return kAxisHeight + kLaneHeight * (static_cast<double>(lane) + 0.5);
}

std::string SvgText(double x, double y, const char* style, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", x, y, style,
                     EscapeHtml(text));
}

std::string GridLine(double x, size_t lanes, std::string_view label) {
  return fmt::format(R"(<path class="grid" d="M{:.1f} 18V{:.1f}"/>)", x,
                     LaneMiddle(lanes) - kLaneHeight / 2) +
         SvgText(x, 12, "tick", label);
}

std::string LaneName(size_t lane, const std::string& name) {
  return fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", kPlotLeft,
                     LaneMiddle(lane) + kLaneHeight / 2, kChartWidth) +
         SvgText(kPlotLeft - 10, LaneMiddle(lane) + 4, "lane", Printable(name, 30));
}

// The figures also stand in a table, for those who cannot see the chart.
std::string Chart(std::string_view title, std::string_view key, size_t lanes,
                  const std::string& shapes, Table figures) {
  Document table;
  table.AddTable(std::move(figures));
  return fmt::format(R"(<div class="chart"><h3>{0}</h3><p class="muted">{1}</p>
<div class="scroll" tabindex="0"><svg viewBox="0 0 {2} {3}" role="img" aria-label="{0}">{4}</svg></div>
{5}</div>
)",
                     title, key, kChartWidth, LaneMiddle(lanes), shapes,
                     RenderHtmlFold("The same as a table", RenderHtmlBlocks(table)));
}

std::string CeilingText(const Facts& facts) {
  const std::string& filtered = facts.at("filter").term;
  if (filtered == NameOf(Filtered::kNone)) return "no filter";
  return Describe(facts.at("ceiling")) +
         (filtered == NameOf(Filtered::kPartial) ? ", some threads unfiltered" : "");
}

std::string FootprintLane(const ProductView& view, size_t lane, double scale) {
  std::string shapes = LaneName(lane, view.id());
  double end = 0;
  const auto add_bar = [&](const char* name, const char* style, double height) {
    const Fact& fact = view.facts.at(name);
    if (!fact.known()) return;
    end = std::max(end, fact.low * scale);
    shapes +=
        fmt::format(R"(<rect class="{}" x="{}" y="{:.1f}" width="{:.1f}" height="{}"/>)", style,
                    kPlotLeft, LaneMiddle(lane) - height / 2, fact.low * scale, height);
  };
  add_bar("ceiling",
          view.facts.at("filter").term == NameOf(Filtered::kAll) ? "ceiling" : "ceiling open", 24);
  add_bar("footprint_heavy", "heavy", 16);
  add_bar("footprint_light", "light", 6);
  return shapes +
         SvgText(kPlotLeft + end + 8, LaneMiddle(lane) + 4, "figure",
                 fmt::format("{} / {} / {}", Describe(view.facts.at("footprint_light")),
                             Describe(view.facts.at("footprint_heavy")), CeilingText(view.facts)));
}

struct Event {
  Date date;
  std::string name;
  std::string impact;  // Empty for a pin.
};

struct TimelineLane {
  std::string name;
  std::vector<Event> pins;
  std::vector<Event> advisories;
};

Event EventOf(Date date, const PinRow& pin) { return {date, OrEmpty(pin.version)}; }

Event EventOf(Date date, const AdvisoryRow& advisory) {
  return {date, OrEmpty(advisory.id), OrEmpty(advisory.impact)};
}

// The rows that have a date, oldest first.
template <typename Row>
std::vector<Event> EventsIn(const std::optional<std::vector<Row>>& rows,
                            std::optional<std::string> Row::* day) {
  std::vector<Event> events;
  for (const Row& row : OrEmpty(rows)) {
    if (const auto date = ParseDate(OrEmpty(row.*day))) events.push_back(EventOf(*date, row));
  }
  std::sort(events.begin(), events.end(),
            [](const Event& a, const Event& b) { return a.date < b.date; });
  return events;
}

// A lane for each install path that has pins, or one for the CVEs alone.
void AddTimelineLanes(const ProductView& view, std::vector<TimelineLane>& lanes) {
  const auto found = [&](const char* key) {
    const Cell* cell = view.Find(key);
    return cell == nullptr ? DocumentaryFinding() : cell->finding.documentary;
  };
  const std::vector<Event> advisories =
      EventsIn(found(kHistoryCell).advisories, &AdvisoryRow::disclosed);
  const std::vector<PathRow> paths = OrEmpty(found(kPinCell).paths);
  const size_t before = lanes.size();
  for (const PathRow& path : paths) {
    std::vector<Event> pins = EventsIn(path.pins, &PinRow::date);
    if (pins.empty()) continue;
    lanes.push_back({view.id() + (paths.size() > 1 ? ", " + OrEmpty(path.id) : ""), std::move(pins),
                     advisories});
  }
  if (lanes.size() == before && !advisories.empty()) lanes.push_back({view.id(), {}, advisories});
}

class TimeAxis {
 public:
  explicit TimeAxis(Date last) : last_(last) {}

  Date first() const { return last_ - kTimelineSpan; }
  Date last() const { return last_; }
  bool Shows(Date date) const { return date >= first() && date <= last_; }
  double X(Date date) const {
    const auto days = static_cast<double>((std::clamp(date, first(), last_) - first()).count());
    return kPlotLeft + (kChartWidth - kPlotLeft - 30) * days / kTimelineSpan.count();
  }

 private:
  Date last_;
};

std::string PinShapes(const std::vector<Event>& pins, const TimeAxis& axis, double middle) {
  std::string shapes;
  for (size_t i = 0; i < pins.size(); ++i) {
    const double x = axis.X(pins[i].date);
    const double width = axis.X(i + 1 < pins.size() ? pins[i + 1].date : axis.last()) - x;
    if (width <= 0) continue;
    shapes += fmt::format(
        R"(<rect class="pin" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="16"><title>{} from {}</title></rect>)",
        x, middle - 2, width, EscapeHtml(pins[i].name), FormatDate(pins[i].date));
    if (static_cast<double>(pins[i].name.size() + 1) * kLabelCharacterWidth < width) {
      shapes += SvgText(x + 3, middle + 10, "version", pins[i].name);
    }
  }
  return shapes;
}

// Advisories of one day stand side by side.
std::string AdvisoryShapes(const std::vector<Event>& advisories, const TimeAxis& axis,
                           double middle) {
  std::string shapes;
  std::map<Date, int> earlier;
  for (const Event& advisory : advisories) {
    if (!axis.Shows(advisory.date)) continue;
    const bool is_escape = advisory.impact == kEscape;
    shapes += fmt::format(
        R"(<path class="{}" d="M{:.1f} {:.1f}{}"><title>{}, {}, {}</title></path>)",
        is_escape ? "escape" : "advisory", axis.X(advisory.date) + 6 * earlier[advisory.date]++,
        middle - 3, is_escape ? "l-6 -11h12z" : "a4 4 0 1 1 0.1 0z", EscapeHtml(advisory.name),
        EscapeHtml(advisory.impact), FormatDate(advisory.date));
  }
  return shapes;
}

Line ListEvents(const std::vector<Event>& events) {
  Strings parts;
  for (const Event& event : events) {
    parts.push_back(fmt::format("{} ({}{}{})", event.name, FormatDate(event.date),
                                event.impact.empty() ? "" : ", ", event.impact));
  }
  return Text(Join(parts));
}

}  // namespace

std::string RenderFootprintChart(const Analysis& analysis) {
  std::vector<const ProductView*> views;
  double largest = 100;
  for (const ProductView& view : analysis.products) {
    bool has_figure = false;
    for (const char* name : {"ceiling", "footprint_light", "footprint_heavy"}) {
      has_figure |= view.facts.at(name).known();
      largest = std::max(largest, view.facts.at(name).low);
    }
    if (has_figure) views.push_back(&view);
  }
  if (views.empty()) return "";
  const double scale = (kChartWidth - kPlotLeft - 280) / largest;
  std::string shapes;
  for (int tick = 0; tick <= 1000 && tick <= largest; tick += 50) {
    shapes += GridLine(kPlotLeft + tick * scale, views.size(), std::to_string(tick));
  }
  Table figures{.header = {"Product", "Light workload", "Heavy workload", "Ceiling"}};
  for (size_t lane = 0; lane < views.size(); ++lane) {
    const Facts& facts = views[lane]->facts;
    shapes += FootprintLane(*views[lane], lane, scale);
    figures.rows.push_back({Text(views[lane]->id()), Text(Describe(facts.at("footprint_light"))),
                            Text(Describe(facts.at("footprint_heavy"))), Text(CeilingText(facts))});
  }
  return Chart("Footprint against ceiling",
               "Distinct host syscalls: used under the light workload (thin bar) / under the heavy "
               "one (thick bar) / allowed by seccomp (outline, dashed if a thread is unfiltered).",
               views.size(), shapes, std::move(figures));
}

std::string RenderTimeline(const Analysis& analysis) {
  std::vector<TimelineLane> lanes;
  for (const ProductView& view : analysis.products) AddTimelineLanes(view, lanes);
  if (lanes.empty()) return "";
  std::optional<Date> as_of;
  for (const Cell& cell : analysis.run.cells) {
    as_of = std::max(as_of, ParseDate(OrEmpty(cell.finding.documentary.as_of)));
  }
  const TimeAxis axis(as_of.value_or(Today()));
  std::string shapes;
  for (Date day = axis.first(); day <= axis.last(); ++day) {
    const std::string date = FormatDate(day);
    if (date.ends_with("-01-01") || date.ends_with("-07-01")) {
      shapes += GridLine(axis.X(day), lanes.size(), date.substr(0, 7));
    }
  }
  Table figures{.header = {"Product", "Pins", "CVEs of its engine"}};
  for (size_t lane = 0; lane < lanes.size(); ++lane) {
    const auto& [name, pins, advisories] = lanes[lane];
    shapes += LaneName(lane, name) + PinShapes(pins, axis, LaneMiddle(lane)) +
              AdvisoryShapes(advisories, axis, LaneMiddle(lane));
    figures.rows.push_back({Text(name), ListEvents(pins), ListEvents(advisories)});
  }
  return Chart("Pins and CVEs",
               fmt::format("The three years to {}. A box is an engine version that the product "
                           "pinned; ▼ is an Escape CVE of the engine, and ○ any other.",
                           FormatDate(axis.last())),
               lanes.size(), shapes, std::move(figures));
}

}  // namespace sm
