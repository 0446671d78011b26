// The words and tones that every report gives to a run and to a cell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrices/document/document.h"
#include "matrices/qualification/analysis.h"

namespace sm {

// "passed", "failed" or "incomplete", for the exit statuses 0, 1 and 2.
std::string_view NameOfStatus(int status);
std::string HeadlineWord(int status);

// The cell fails only because its product has no baseline at all, so nothing got worse.
bool IsUnreviewed(const RunResults& run, const Cell& cell);
inline constexpr const char* kUnreviewedLabel = "NOT YET REVIEWED";

// That label, or "REGRESSION", "LOST COVERAGE" or "ERROR".
std::string FailureLabel(const RunResults& run, const Cell& cell);

// As in "container, runc 1.1.5" or, with a version of its own, "container, 4.3.1 on runc 1.1.5".
std::string DescribeEngine(const ProductRecord& product);

// A verdict in a word or two: "leak", "84", "frozen", "stacks (declared, not tested)".
std::string ShortText(const Cell& cell);
std::string ShortTextWithKernel(const Cell& cell);

// Containment is this suite's own axis and question. The rest are the study's.
inline constexpr const char* kQualificationHeading =
    "Qualification: five questions, no overall score";
inline constexpr const char* kOwnRulesNote =
    "The operator's qualification.yaml is laid over the shipped rules.";
inline constexpr const char* kOriginNote =
    "Containment is ours; the other axes and questions are the study's.";

// For an axis or a question, by its id: "ours" or "study", and `text` with " (ours)" if it is.
std::string OriginOf(std::string_view id);
std::string MarkedIfOurs(std::string_view id, const std::string& text);

Tone ToneOf(const Cell& cell);
Tone ToneOf(Grade grade);
Tone ToneOfAnswer(const Analysis& analysis, const ProductView& view, size_t question);

// The cell's full name, as a link to it.
Span LinkTo(const Cell& cell);

// "LABEL <the cell's name>: text".
Item AboutCell(std::string label, Tone tone, const Cell& cell, const std::string& text);

void AppendItems(std::vector<Item> more, std::vector<Item>& items);

}  // namespace sm
