// The qualification matrix, the per-axis orderings, and the study's figures beside them.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "matrices/qualification/reason.h"
#include "matrices/report/sections.h"
#include "matrices/report/wording.h"

namespace sm {
namespace {

Line GradeText(Grade grade) { return Text(std::string(NameOf(grade)), ToneOf(grade)); }

Table AnswersByProduct(const Analysis& analysis) {
  Table table{.header = {"Product", "Class"}};
  for (const Question& question : analysis.rubric.rules.questions) {
    table.header.push_back(MarkedIfOurs(question.id, question.title));
  }
  for (const ProductView& view : analysis.products) {
    auto& row = table.rows.emplace_back();
    row = {Text(view.id()), Text(view.record->engine_class)};
    for (size_t i = 0; i < view.answers.size(); ++i) {
      const Answer& answer = view.answers[i];
      Line& text = row.emplace_back(
          Text(std::string(NameOf(answer.grade)), ToneOfAnswer(analysis, view, i)));
      if (answer.rule.empty()) continue;
      const std::string grounds = view.AnchorOf(analysis.rubric.rules.questions[i]);
      text.insert(text.end(), {{": "}, {.text = ReasonOf(analysis, view, i), .links_to = grounds}});
    }
  }
  return table;
}

// Narrow enough for a terminal.
Table AnswersOfProduct(const Analysis& analysis, const ProductView& view) {
  Table table{.header = {view.id(), "", ""}};
  for (size_t i = 0; i < view.answers.size(); ++i) {
    const std::string& question = analysis.rubric.rules.questions[i].id;
    table.rows.push_back(
        {Text(MarkedIfOurs(question, question)),
         Text(std::string(NameOf(view.answers[i].grade)), ToneOfAnswer(analysis, view, i)),
         Text(ReasonOf(analysis, view, i))});
  }
  return table;
}

std::vector<Item> AnswersFromEvidenceAlone(const Analysis& analysis) {
  std::map<std::pair<size_t, Grade>, Strings> groups;
  for (const ProductView& view : analysis.products) {
    for (size_t i = 0; i < view.answers.size() && !view.ran; ++i) {
      const Grade grade = view.answers[i].grade;
      if (grade != Grade::kNotMeasured) groups[{i, grade}].push_back(view.id());
    }
  }
  std::vector<Item> items;
  items.reserve(groups.size());
  for (const auto& [key, products] : groups) {
    const std::string& question = analysis.rubric.rules.questions[key.first].id;
    items.push_back({{{"Not run here; from evidence alone, " + question + " "},
                      GradeText(key.second).front(),
                      {": " + Join(products)}}});
  }
  return items;
}

Strings StructurallyUnmeasured(const Analysis& analysis) {
  Strings products;
  for (const ProductView& view : analysis.products) {
    if (std::any_of(view.cells.begin(), view.cells.end(), [](const auto& entry) {
          return entry.second->finding.verdict == Verdict::kUnmeasured;
        })) {
      products.push_back(view.id());
    }
  }
  return products;
}

Line OrderText(const Ordering& ordering) {
  Strings ties;
  for (const Tie& tie : ordering.ties) {
    ties.push_back(fmt::format("{} ({})", Join(tie.products, " = "), tie.value));
  }
  Line line = Text(ordering.engine_class + ": " + Join(ties, " < "));
  if (!ordering.unranked.empty()) {
    line.push_back({(ties.empty() ? "not ranked: " : "; not ranked: ") + Join(ordering.unranked),
                    Tone::kMuted});
  }
  return line;
}

Table StudyBeside(const Rulebook& rules, const PublishedProduct& published,
                  const ProductView* view) {
  const Line not_measured = GradeText(Grade::kNotMeasured);
  Table table{.header = {published.name, "published", "this host"}};
  for (const FactName& name : FactNames()) {
    const auto fact = published.facts.find(name.name);
    if (fact == published.facts.end()) continue;
    const auto describe = [](const Fact& f) {
      return Text(Describe(f) + (f.structurally_unmeasured ? " (unmeasured)" : ""));
    };
    const bool is_measured = view != nullptr && Describe(view->facts.at(name.name)) != "unknown";
    table.rows.push_back({Text(name.label), describe(fact->second),
                          is_measured ? describe(view->facts.at(name.name)) : not_measured});
  }
  for (size_t i = 0; i < rules.questions.size(); ++i) {
    const Question& question = rules.questions[i];
    if (question.is_ours()) continue;
    table.rows.push_back({Text(question.title), GradeText(published.answers.at(question.id)),
                          view != nullptr ? GradeText(view->answers[i].grade) : not_measured});
  }
  return table;
}

}  // namespace

std::vector<Item> ListAnswerNotes(const Analysis& analysis) {
  std::vector<Item> notes;
  if (const Strings products = StructurallyUnmeasured(analysis); !products.empty()) {
    notes.push_back({{{"Structurally unmeasured", Tone::kExposed},
                      {": " + Join(products) +
                       ". With no CVE and no fuzzer, nothing says that it is safe or unsafe."}}});
  }
  if (!analysis.rubric.rules.override_file.empty()) notes.push_back({Text(kOwnRulesNote)});
  return notes;
}

void AddQualification(const Analysis& analysis, Medium medium, Document& document) {
  if (analysis.products.empty()) return;
  document.Heading(kQualificationHeading);
  std::vector<Item> notes;
  if (medium == Medium::kMarkdown) {
    document.AddTable(AnswersByProduct(analysis));
  } else {
    for (const ProductView& view : analysis.products) {
      if (view.ran) document.AddTable(AnswersOfProduct(analysis, view));
    }
    notes = AnswersFromEvidenceAlone(analysis);
    if (notes.empty() && !analysis.products.front().ran) notes.push_back({Text("Not measured.")});
  }
  AppendItems(ListAnswerNotes(analysis), notes);
  document.List(std::move(notes));
  document.Note(kOriginNote);
}

void AddOrderings(const Analysis& analysis, Document& document) {
  std::vector<Item> items;
  std::string fact;
  for (const Ordering& ordering : OrderingsOf(analysis)) {
    if (ordering.fact != fact) {
      fact = ordering.fact;
      items.push_back({{{MarkedIfOurs(ordering.axis, ordering.axis), Tone::kStrong},
                        {": " + FactNamed(fact).label}}});
    }
    items.back().details.push_back(OrderText(ordering));
  }
  if (items.empty()) return;
  document.Section("Orderings by axis", std::move(items));
  document.Note(
      "The least exposed comes first, and = is a tie. Figures compare within an engine class only, "
      "and may not be summed. An incomplete or unmeasured figure is not ranked.");
}

void AddStudy(const Analysis& analysis, const Study& study, Document& document) {
  document.Heading("Beside the study");
  document.Paragraph(Text(fmt::format(
      "The column \"published\" is from {}. It was not measured here, and feeds no answer in this "
      "report. {}",
      study.citation, study.setting)));
  for (const PublishedProduct& published : study.products) {
    const auto view =
        std::find_if(analysis.products.begin(), analysis.products.end(),
                     [&](const ProductView& one) { return one.id() == published.product; });
    document.AddTable(StudyBeside(analysis.rubric.rules, published,
                                  view == analysis.products.end() ? nullptr : &*view));
    if (!published.note.empty()) document.Note(published.note);
  }
}

}  // namespace sm
