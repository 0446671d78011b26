#include "matrices/report/report.h"

#include <fmt/format.h>

#include "matrices/report/exports.h"
#include "matrices/report/page.h"
#include "matrices/report/sections.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"

namespace sm {
namespace {

std::string TitleOf(const RunInfo& info) {
  return fmt::format("Sandbox matrix: {}, {}", info.host, info.date.substr(0, 10));
}

// For a terminal or for Markdown.
Document FullReport(const Analysis& analysis, Medium medium, const std::optional<Study>& study) {
  Document document;
  document.Paragraph(Headline(analysis.run));
  AddAttention(analysis, medium, document);
  AddQualification(analysis, medium, document);
  AddMatrix(analysis, document);
  AddHostKernel(analysis, document);
  AddOrderings(analysis, document);
  if (!analysis.products.empty()) document.Heading("Portraits");
  const std::vector<const Cell*> rows = ProbeRows(analysis);
  for (const ProductView& view : analysis.products) {
    AddPortrait(analysis, view, rows, medium, document);
  }
  AddGaps(analysis, document);
  AddAudit(analysis, document);
  if (study) AddStudy(analysis, *study, document);
  return document;
}

}  // namespace

std::string RenderReport(const Analysis& analysis, const Presentation& presentation,
                         const std::optional<Study>& study) {
  const Format format = presentation.format;
  const std::string title = TitleOf(analysis.run.info);
  if (format == Format::kHtml) return RenderHtmlPage(title, RenderPageBody(analysis, study));
  if (format == Format::kCsv) return ExportCsv(analysis);
  if (format == Format::kJson) return ExportJson(analysis, study);
  if (format == Format::kSarif) return ExportSarif(analysis, presentation.config);
  const Medium medium = format == Format::kMarkdown ? Medium::kMarkdown : Medium::kTerminal;
  return RenderDocument(FullReport(analysis, medium, study), title, presentation);
}

std::string RenderPortraits(const Analysis& analysis, const Strings& products,
                            const Presentation& presentation) {
  const bool is_markdown = presentation.format == Format::kMarkdown;
  if (!is_markdown && presentation.format != Format::kTerminal) {
    Fail("a portrait by itself is for the terminal or markdown");
  }
  Strings ids;
  for (const ProductView& view : analysis.products) ids.push_back(view.id());
  Document document;
  document.Paragraph(Headline(analysis.run));
  document.Paragraph(Text(GatedBy(analysis)));
  for (const std::string& id : products) {
    const auto place = std::find(ids.begin(), ids.end(), id);
    if (place == ids.end()) {
      Fail("the run has no product '{}'; it has {}", Printable(id, 60), Printable(Join(ids)));
    }
    AddPortrait(analysis, analysis.products[place - ids.begin()], ProbeRows(analysis),
                is_markdown ? Medium::kMarkdown : Medium::kTerminal, document);
  }
  return RenderDocument(document, TitleOf(analysis.run.info), presentation);
}

void WriteReportFiles(const RunResults& run, const Settings& settings) {
  try {
    const Rubric rubric = LoadRubric(settings);
    const Analysis analysis = Analyse(run, rubric);
    WriteFile(settings.results / "matrix.md", RenderReport(analysis, {Format::kMarkdown}));
    WriteFile(settings.results / "matrix.html", RenderReport(analysis, {Format::kHtml}));
  } catch (const std::exception&) {
    RemoveReportFiles(settings.results);
    throw;
  }
}

void RemoveReportFiles(const fs::path& results) {
  std::error_code ignored;
  for (const char* name : {"matrix.md", "matrix.html"}) fs::remove(results / name, ignored);
}

}  // namespace sm
