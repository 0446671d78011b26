#include "tools/remedies/run_script.h"

#include "fixtures/sandbox/engine_user.h"
#include "matrices/declarations/placeholders.h"
#include "matrices/seccomp/compile.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

constexpr std::string_view kFilesFolder = "{dir}/";

std::string ShellWord(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || Contains(std::string_view("_-+=/.,:@"), c);
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

RunScript::RunScript(const Product& product)
    : declared_files_(product.document.value("files", Json::object())) {
  AddSurroundings(product);
  AddWrapper(product.document.value("wrapper", Strings()));
}

void RunScript::SetUsage(const std::string& arguments, const Strings& remarks) {
  usage_ = Join(Concatenate({"# Usage: run.sh " + arguments}, remarks), "\n# ") + "\n";
}

// The folder itself is never passed on, since a guest that could write there could change run.sh.
std::string RunScript::Quoted(const std::string& word) {
  const size_t start = word.find(kFilesFolder);
  const std::string rest =
      start == std::string::npos ? "" : word.substr(start + kFilesFolder.size());
  const std::string name = rest.substr(0, rest.find_first_of(":,"));
  const bool names_file = declared_files_.contains(name);
  const Json text =
      names_file ? Json{word.substr(0, start), rest, declared_files_[name]} : Json(word);
  for (const char* own : {"dir", "tmp", "probe", "probe_on_stdin", "launcher"}) {
    if (HasPlaceholder(text, own)) {
      Fail("--export: the product uses {{{}}} in a way that only the suite can provide", own);
    }
  }
  if (IsLauncher(word)) Fail("--export: the product needs the suite's launcher");
  if (!names_file) return ShellWord(word);
  files_[name] = declared_files_[name];
  return (start == 0 ? "" : ShellWord(word.substr(0, start))) + R"("$here"/)" + ShellWord(rest);
}

void RunScript::Add(const Strings& words) {
  Strings quoted;
  for (const std::string& word : words) quoted.push_back(Quoted(word));
  if (!quoted.empty()) command_.push_back(Join(quoted, " "));
}

void RunScript::AddSurroundings(const Product& product) {
  Json variables = Json::object();
  if (const std::optional<Account> user = DeclaredUser(product)) {
    variables = {{"HOME", user->home}, {"USER", user->name}, {"LOGNAME", user->name}};
    steps_.emplace_back("as_user=()");
    steps_.push_back(
        fmt::format("((EUID == {0})) || as_user=(setpriv --reuid {0} --regid {1} --init-groups)",
                    user->uid, user->gid));
    AddVerbatim(R"("${as_user[@]}")");
  }
  variables.update(product.document.value("env", Json::object()));
  FillPlaceholder(variables, "path", GetEnv("PATH").value_or("/usr/bin:/bin"));
  for (const auto& [name, value] : variables.items()) {
    steps_.push_back(value.is_null() ? "unset " + ShellWord(name)
                                     : "export " + Quoted(name + "=" + value.get<std::string>()));
  }
  const std::string folder = product.document.value("cwd", DeclaredUser(product) ? "/" : "");
  if (!folder.empty()) steps_.push_back("cd " + Quoted(folder == "{dir}" ? "/" : folder));
}

void RunScript::AddWrapper(Strings wrapper) {
  constexpr ptrdiff_t kWordsOfCall = 6;  // LAUNCHER --seccomp FILE --seccomp-fd N --
  const auto is_launcher = [](const std::string& word) {
    return word == "{launcher}" || IsLauncher(word);
  };
  for (auto call = wrapper.begin();
       (call = std::find_if(call, wrapper.end(), is_launcher)) != wrapper.end();) {
    if (wrapper.end() - call < kWordsOfCall || call[1] != "--seccomp" ||
        call[3] != "--seccomp-fd" || !ParseInteger(call[4]) || call[5] != "--") {
      Fail("--export: the product's `wrapper` needs the suite's launcher");
    }
    OpenFilter(call[2], call[4]);
    call = wrapper.erase(call, call + kWordsOfCall);
  }
  Add(wrapper);
}

void RunScript::OpenFilter(const std::string& policy_file, const std::string& descriptor) {
  const std::string name = fs::path(policy_file).filename();
  const std::string policy = policy_file.starts_with(kFilesFolder) ? declared_files_.value(name, "")
                                                                   : ReadFile(policy_file);
  const Fd program = CompiledPolicy(ParseJson(policy, name)).Export();
  const std::string compiled = fs::path(name).replace_extension(".bpf");
  files_[name] = policy;
  files_[compiled] = ReadFile(fmt::format("/proc/self/fd/{}", program.get()));
  steps_.insert(steps_.begin(),
                fmt::format(R"(exec {}<"$here"/{})", descriptor, ShellWord(compiled)));
}

std::map<std::string, std::string> RunScript::Files() const {
  std::string body;
  for (const std::string& step : steps_) body += step + "\n";
  body += "exec " + Join(command_, " \\\n  ") + " \\\n  \"$@\"\n";
  if (body.find("$here") != std::string::npos)
    body.insert(0, R"sh(here=$(dirname "$(realpath "$0")"))sh"
                   "\n");
  std::map<std::string, std::string> files = files_;
  const std::string script = "#!/usr/bin/env bash\n# Starts the hardened sandbox.\n" + usage_ +
                             "set -euo pipefail\n" + body;
  if (!files.emplace("run.sh", script).second) Fail("--export: two files would be called run.sh");
  return files;
}

}  // namespace sm
