// The parts of one host's report. Each adds itself to a document, or nothing if it has nothing.
#pragma once

#include <string>
#include <vector>

#include "matrices/document/document.h"
#include "matrices/qualification/analysis.h"
#include "matrices/qualification/study.h"

namespace sm {

// Where a document will be read, which decides how much it says and which way its tables run.
enum class Medium { kRunSummary, kTerminal, kMarkdown, kPage };

// attention.cc
void AddAttention(const Analysis& analysis, Medium medium, Document& document);
// The same as a list, with `failures` in the place of the failed cells.
std::vector<Item> ListAttention(const Analysis& analysis, Medium medium,
                                std::vector<Item> failures);
// Two of its parts: what fails the run as a whole, and what its answers must be read with.
std::vector<Item> ListProblems(const RunResults& run);
std::vector<Item> ListCaveats(const Analysis& analysis, Medium medium);

// baseline_news.cc
// What changed without failing: improvements, the host, and acceptances that are about to expire.
std::vector<Item> ListBaselineNews(const RunResults& run, Medium medium);

// headline.cc
Line Headline(const RunResults& run);
Line UngatedHeadline(const RunResults& run);

// gaps.cc
void AddGaps(const Analysis& analysis, Document& document);
std::vector<Item> ListSkippedProducts(const Analysis& analysis);

// gating.cc
// Which baselines the run was held to.
std::string GatedBy(const Analysis& analysis);
// What a green gate leaves open: required products that did not run, pending cells, and
// acceptances without their parts.
std::vector<Item> ListGateGaps(const Analysis& analysis);

// answers.cc
void AddQualification(const Analysis& analysis, Medium medium, Document& document);
std::vector<Item> ListAnswerNotes(const Analysis& analysis);  // Below the answers.
void AddOrderings(const Analysis& analysis, Document& document);
void AddStudy(const Analysis& analysis, const Study& study, Document& document);

// matrix.cc
void AddMatrix(const Analysis& analysis, Document& document);

// host_kernel.cc
void AddHostKernel(const Analysis& analysis, Document& document);
std::vector<Item> ListExploitedKernelFlaws(const Analysis& analysis);  // One item, or none.
Item ListKernelAdvice(const ProductView& view);  // It has no details if no CVE is within reach.

// portraits.cc
void AddPortrait(const Analysis& analysis, const ProductView& view,
                 const std::vector<const Cell*>& rows, Medium medium, Document& document);

// audit.cc
void AddAudit(const Analysis& analysis, Document& document);

// heat_map.cc, page_cells.cc and charts.cc give markup, for the page alone.
std::string RenderHeatMap(const Analysis& analysis);
std::string RenderCellDetails(const Analysis& analysis);
std::string RenderFootprintChart(const Analysis& analysis);
std::string RenderTimeline(const Analysis& analysis);

}  // namespace sm
