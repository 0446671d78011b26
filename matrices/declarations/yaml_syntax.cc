#include "matrices/declarations/yaml_syntax.h"

#include <algorithm>
#include <sstream>

#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

// Empty if the line has none of the common slips.
std::string SlipIn(const std::string& line) {
  const auto has = [&](const char* text) { return line.find(text) != std::string::npos; };
  if (Trim(line).starts_with('#')) return "";
  if (line.starts_with("```")) return "is Markdown's code fence; delete it";
  if (line.find('\t') < line.find_first_not_of(" \t")) return "is indented with a tab; use spaces";
  if (has("\u00a0")) return "has a no-break space; use a plain one";
  if ((has("[") || has("{")) && has("?")) return "has a '?' in brackets; put that value in quotes";
  return "";
}

// The parser's words rarely name a slip, and it may notice one only on the next line.
std::string HintAt(const std::string& text, int faulty_line) {
  std::string hint;
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; number <= faulty_line && std::getline(lines, line); ++number) {
    const std::string slip = number + 1 >= faulty_line ? SlipIn(line) : "";
    if (!slip.empty()) hint = fmt::format(" (line {} {})", number, slip);
  }
  return hint;
}

// Some of the parser's messages end by quoting the file, after a colon.
std::string CauseOf(const YAML::Exception& error) {
  if (error.msg == YAML::ErrorMsg::BAD_FILE) return "nested too deeply";
  return Printable(error.msg.substr(0, error.msg.find(": ")));
}

}  // namespace

YAML::Node ParseYamlFile(const fs::path& file, size_t max_bytes) {
  std::string text = ReadFile(file, max_bytes);
  // YAML allows lines that end in a carriage return alone, but yaml-cpp does not see them.
  if (!Contains(text, '\n')) std::replace(text.begin(), text.end(), '\r', '\n');
  std::vector<YAML::Node> documents;
  try {
    documents = YAML::LoadAll(text);
  } catch (const YAML::Exception& error) {
    const int line = error.mark.line + 1;
    Fail("{}:{}: not valid YAML: {}{}", file.string(), line, CauseOf(error), HintAt(text, line));
  }
  std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
  if (documents.empty()) Fail("{}:1: the file is empty", file.string());
  if (documents.size() > 1) {
    Fail("{}:{}: a second YAML document; a file holds one", file.string(),
         documents[1].Mark().line + 1);
  }
  return documents.front();
}

}  // namespace sm
