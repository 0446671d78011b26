// What the page opens on: each product's five answers, and its worst findings.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "matrices/document/escape.h"
#include "matrices/document/html.h"
#include "matrices/qualification/reason.h"
#include "matrices/qualification/worst.h"
#include "matrices/report/page.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

// Of a finding that is not grave. The rest are folded.
constexpr size_t kNamesOnACard = 4;

std::string_view PlainQuestion(const std::string& id) {
  static const std::map<std::string, std::string_view> questions = {
      {"containment", "What can it touch with no bug?"},
      {"escape", "How hard is it to break out?"},
      {"reconnaissance", "What can it learn of the host?"},
      {"hardening", "Can layers be added?"},
      {"patches", "Do the engine's fixes arrive?"}};
  const auto found = questions.find(id);
  return found == questions.end() ? "" : found->second;
}

std::string RenderProductName(const ProductView& view, const std::string& kind) {
  return fmt::format(R"(<a class="product" href="#portrait-{}">{}</a><small>{}{}</small>)",
                     EscapeName(view.id()), EscapeHtml(view.id()), EscapeHtml(kind),
                     view.ran ? "" : ", did not run");
}

std::string RenderGradeBadge(const Analysis& analysis, const ProductView& view, size_t question) {
  if (IsOnlyHardenable(analysis, view, question)) {
    return R"(<span class="badge">+ layers can be added</span>)";
  }
  constexpr std::array kStyles = {"good", "exposed", "bad", "muted"};
  constexpr std::array kSigns = {"✓", "▲", "✖", "?"};
  const Grade grade = view.answers[question].grade;
  const auto place = static_cast<size_t>(grade);
  return fmt::format(R"(<span class="badge {}">{} {}</span>)", kStyles.at(place), kSigns.at(place),
                     NameOf(grade));
}

std::string RenderAnswer(const Analysis& analysis, const ProductView& view, size_t place) {
  const Question& question = analysis.rubric.rules.questions[place];
  // The portrait has no grounds to link to for these.
  const bool is_unasked = !view.ran && view.answers[place].grade == Grade::kNotMeasured;
  const std::string reason = is_unasked ? R"(<span class="reason muted">no sandbox ran</span>)"
                                        : fmt::format(R"(<a class="reason" href="#{}">{}</a>)",
                                                      EscapeName(view.AnchorOf(question)),
                                                      EscapeHtml(ReasonOf(analysis, view, place)));
  return fmt::format(R"(<td><span class="question">{}</span>{}{}</td>)",
                     EscapeHtml(MarkedIfOurs(question.id, question.title)),
                     RenderGradeBadge(analysis, view, place), reason);
}

const char* StyleOfFinding(const WorstFinding& finding) {
  if (finding.is_grave()) return "severe";
  if (finding.concern == Concern::kHostKernel) return "of-host";
  return finding.concern == Concern::kOwnKernel ? "of-own" : "lesser";
}

// How many of a finding's cells fail, in the words that the gate has for them.
std::string RenderFailureBadges(const RunResults& run, const WorstFinding& finding) {
  std::map<std::string, size_t> counts;
  for (const Cell* cell : finding.cells) {
    if (ToneOf(*cell) == Tone::kBad)
      ++counts[IsUnreviewed(run, *cell) ? "not yet reviewed" : "failing"];
  }
  std::string html;
  for (const auto& [words, count] : counts) {
    html += fmt::format(R"( <span class="badge bad">{} {}</span>)", count, words);
  }
  return html;
}

// An unfixed Escape is named by its CVE, and a cell may have several.
const Cell& CellBehindName(const WorstFinding& finding, size_t place) {
  for (const Cell* cell : finding.cells) {
    if (Contains(OrEmpty(cell->finding.documentary.unfixed_escapes), finding.names[place])) {
      return *cell;
    }
  }
  return *finding.cells.at(place);
}

std::string RenderFinding(const RunResults& run, const WorstFinding& finding) {
  Strings named;
  Strings folded;
  for (size_t i = 0; i < finding.names.size(); ++i) {
    const Cell& cell = CellBehindName(finding, i);
    const bool has_regressed = ToneOf(cell) == Tone::kBad && !IsUnreviewed(run, cell);
    const bool is_named = finding.is_grave() || has_regressed || i < kNamesOnACard ||
                          finding.names.size() == kNamesOnACard + 1;
    (is_named ? named : folded)
        .push_back(RenderHtmlLine({{.text = (has_regressed ? "✖ " : "") + finding.names[i],
                                    .tone = has_regressed ? Tone::kBad : Tone::kPlain,
                                    .links_to = cell.name()}}));
  }
  return fmt::format(R"(<li class="{}"><span class="strong">{}</span>{}<p>{}</p>{}</li>)",
                     StyleOfFinding(finding), EscapeHtml(finding.title),
                     RenderFailureBadges(run, finding), Join(named),
                     RenderHtmlFold(fmt::format("and {} more", folded.size()), Join(folded)));
}

std::string RenderNotRuledOut(const ProductView& view) {
  Strings links;
  for (const Cell* cell : UndecidedGraveCells(view)) {
    links.push_back(RenderHtmlLine({{.text = cell->probe, .links_to = cell->name()}}));
  }
  if (links.empty() || !view.ran) return "";
  return fmt::format(R"(<p><span class="strong">{}</span>: {}</p>)", kNotRuledOut, Join(links));
}

// A short list must not pass for a sound product when little was measured.
std::string SayCoverage(const ProductView& view) {
  const auto judged = std::ranges::count_if(
      view.cells, [](const auto& entry) { return IsConclusive(entry.second->finding.verdict); });
  return fmt::format(
      "{} of {} have a verdict.", judged,
      Plural(std::max<size_t>(view.cells.size(), view.record->declared_cells), "cell"));
}

}  // namespace

std::string RenderAnswerTable(const Analysis& analysis) {
  std::string html = R"(<table class="answers"><thead><tr><th scope="col">Product</th>)";
  for (const Question& question : analysis.rubric.rules.questions) {
    html += fmt::format(R"(<th scope="col">{}<small>{}</small></th>)",
                        EscapeHtml(MarkedIfOurs(question.id, question.title)),
                        PlainQuestion(question.id));
  }
  html += "</tr></thead><tbody>\n";
  for (const ProductView& view : analysis.products) {
    html +=
        R"(<tr><th scope="row">)" + RenderProductName(view, view.record->engine_class) + "</th>";
    for (size_t i = 0; i < view.answers.size(); ++i) html += RenderAnswer(analysis, view, i);
    html += "</tr>\n";
  }
  return html + "</tbody></table>\n";
}

std::string RenderFindingCards(const Analysis& analysis) {
  std::string html = R"(<div class="cards">)";
  for (const ProductView& view : analysis.products) {
    std::string findings;
    for (const WorstFinding& finding : WorstFindings(analysis, view)) {
      findings += RenderFinding(analysis.run, finding);
    }
    html +=
        fmt::format(R"(<div class="card"><h3>{}</h3>{}{}<small>{}</small></div>)",
                    RenderProductName(view, DescribeEngine(*view.record)),
                    findings.empty() ? "<p>No exposure was seen.</p>" : "<ul>" + findings + "</ul>",
                    RenderNotRuledOut(view), SayCoverage(view));
  }
  return html + "</div>\n";
}

}  // namespace sm
