// The order of the page's sections, and what each of them folds away.
#include "matrices/report/page.h"

#include <functional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "matrices/document/escape.h"
#include "matrices/document/html.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

struct PageSection {
  const char* id;
  const char* link;  // Its name in the list of contents.
  std::string title;
  std::string markup;
};

// What `add` writes for every format, split into its heading and the rest.
struct Headed {
  std::string title;
  std::string markup;
};

Headed RenderHeaded(const std::function<void(Document&)>& add) {
  Document document;
  add(document);
  Headed headed;
  for (const Block& block : document.blocks()) {
    if (block.kind == Block::Kind::kHeading && headed.title.empty()) {
      headed.title = block.text.front().text;
    } else {
      headed.markup += RenderHtmlBlock(block);
    }
  }
  return headed;
}

// The suite's own commands, which notices put between backticks, become code.
Line MarkCommands(const Line& line) {
  Line marked;
  for (Span span : line) {
    while (true) {
      const size_t start = span.text.find("`sandbox-matrix ");
      const size_t end = start == std::string::npos ? start : span.text.find('`', start + 1);
      if (end == std::string::npos) break;
      marked.push_back({span.text.substr(0, start), span.tone});
      marked.push_back({span.text.substr(start + 1, end - start - 1), Tone::kCode});
      span.text.erase(0, end + 1);
    }
    marked.push_back(std::move(span));
  }
  return marked;
}

// Good news is folded. Whatever fails the run or narrows it stays in view.
std::string RenderNotices(const std::vector<Item>& items) {
  std::vector<Item> warnings;
  std::vector<Item> good_news;
  for (const Item& item : items) {
    (item.text.front().tone == Tone::kGood ? good_news : warnings)
        .push_back({MarkCommands(item.text), item.details});
  }
  return RenderHtmlList(warnings) +
         RenderHtmlFold(Plural(good_news.size(), "improvement"), RenderHtmlList(good_news));
}

std::string RenderGate(const Analysis& analysis) {
  Document attention;
  AddAttention(analysis, Medium::kPage, attention);
  std::string html =
      fmt::format(R"(<section id="gate" class="{}"><p class="headline">{}</p>)",
                  NameOfStatus(ExitStatus(analysis.run)), RenderHtmlLine(Headline(analysis.run)));
  if (ExitStatus(analysis.run) == 0) {
    html +=
        "<p>A pass means that the baselines accept what was found, not that a sandbox is safe.</p>";
  }
  for (const Block& block : attention.blocks()) {
    html += block.kind == Block::Kind::kList ? RenderNotices(block.items) : RenderHtmlBlock(block);
  }
  return html + "</section>\n";
}

std::string RenderPortraitsOf(const Analysis& analysis) {
  const std::vector<const Cell*> rows = ProbeRows(analysis);
  std::string html;
  for (const ProductView& view : analysis.products) {
    Document portrait;
    AddPortrait(analysis, view, rows, Medium::kPage, portrait);
    html += fmt::format(R"(<div class="portrait" id="portrait-{}">{}</div>)", EscapeName(view.id()),
                        RenderHtmlBlocks(portrait));
  }
  return html;
}

std::string RenderAnswersOf(const Analysis& analysis) {
  return RenderAnswerTable(analysis) + RenderHtmlList(ListAnswerNotes(analysis));
}

PageSection AnswersSection(const Analysis& analysis, const Folding& folding) {
  if (analysis.products.empty()) return {};
  return {"answers", "Answers", kQualificationHeading,
          RenderAnswersOf(folding.shown) + R"(<p class="muted">)" + EscapeHtml(kOriginNote) +
              "</p>" +
              folding.Fold("Answers from evidence alone, for", RenderAnswersOf(folding.folded))};
}

PageSection FindingsSection(const Folding& folding) {
  if (folding.shown.products.empty()) return {};
  return {
      "findings", "Worst findings", "Worst findings",
      RenderFindingCards(folding.shown) +
          R"(<p class="muted">Each list has its worst first, whether accepted or not. It )"
          "orders one product's findings, and does not rank the products.</p>" +
          folding.Fold("Findings from evidence alone, for", RenderFindingCards(folding.folded))};
}

PageSection ChartsSection(const Folding& folding) {
  const auto charts_of = [](const Analysis& part) {
    return RenderFootprintChart(part) + RenderTimeline(part);
  };
  return {"charts", "Charts", "Charts",
          charts_of(folding.shown) + folding.Fold("Charts of", charts_of(folding.folded))};
}

PageSection OrderingsSection(const Analysis& analysis, const Folding& folding) {
  const Headed shown = RenderHeaded([&](Document& into) { AddOrderings(folding.shown, into); });
  const Headed all = RenderHeaded([&](Document& into) { AddOrderings(analysis, into); });
  return {"orderings", "Orderings", all.title,
          shown.markup + folding.Fold("The same with the", all.markup)};
}

PageSection GapsSection(const Folding& folding) {
  const auto gaps_of = [](const Analysis& part) {
    return RenderHeaded([&](Document& into) { AddGaps(part, into); });
  };
  const Headed shown = gaps_of(folding.shown);
  const Headed folded = gaps_of(folding.folded);
  return {"gaps", "Without a verdict", shown.title.empty() ? folded.title : shown.title,
          shown.markup + folding.Fold("The reasons for", folded.markup)};
}

PageSection KernelSection(const Analysis& analysis) {
  const Headed kernel = RenderHeaded([&](Document& into) { AddHostKernel(analysis, into); });
  return {"kernel", "Kernel", kernel.title, kernel.markup};
}

PageSection AuditSection(const Analysis& analysis) {
  const Headed audit = RenderHeaded([&](Document& into) { AddAudit(analysis, into); });
  return {"audit", "Audit", audit.title,
          RenderHtmlFold("The run's settings, its acceptances and its files", audit.markup)};
}

PageSection StudySection(const Analysis& analysis, const std::optional<Study>& study) {
  if (!study) return {};
  const Headed beside = RenderHeaded([&](Document& into) { AddStudy(analysis, *study, into); });
  return {"study", "Study", beside.title, beside.markup};
}

}  // namespace

std::string RenderPageBody(const Analysis& analysis, const std::optional<Study>& study) {
  const Folding folding = FoldProducts(analysis);
  const std::vector<PageSection> sections = {
      AnswersSection(analysis, folding),
      FindingsSection(folding),
      {"compare", "Compare", "Compare two products", RenderComparisonForm(analysis)},
      {"matrix", "Matrix", "Matrix", RenderCountTable(analysis) + RenderHeatMap(analysis)},
      KernelSection(analysis),
      ChartsSection(folding),
      {"portraits", "Portraits", "Portraits",
       RenderPortraitsOf(folding.shown) +
           folding.Fold("Portraits of", RenderPortraitsOf(folding.folded))},
      OrderingsSection(analysis, folding),
      GapsSection(folding),
      AuditSection(analysis),
      StudySection(analysis, study)};
  std::string links;
  std::string html;
  for (const PageSection& section : sections) {
    if (section.markup.empty()) continue;
    links += fmt::format(R"(<a href="#{}">{}</a> )", section.id, section.link);
    html += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", section.id,
                        EscapeHtml(section.title), section.markup);
  }
  return R"(<nav aria-label="Contents">)" + links + "</nav>\n" + RenderGate(analysis) + html +
         RenderCellDetails(analysis);
}

}  // namespace sm
