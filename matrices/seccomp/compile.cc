#include "matrices/seccomp/compile.h"

#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <map>

#include "matrices/seccomp/calls.h"
#include "matrices/support/error.h"
#include "matrices/support/text.h"

namespace sm {
namespace {

uint32_t ActionNamed(const std::string& name, int error) {
  if (name == "SCMP_ACT_ALLOW") return SCMP_ACT_ALLOW;
  if (name == "SCMP_ACT_LOG") return SCMP_ACT_LOG;
  if (name == "SCMP_ACT_ERRNO") return SCMP_ACT_ERRNO(error);
  if (name == "SCMP_ACT_KILL_PROCESS") return SCMP_ACT_KILL_PROCESS;
  Fail("the seccomp action '{}' is not supported", Printable(name, 40));
}

void RefuseOtherKeys(const Json& object, const Strings& known) {
  for (const auto& member : object.items()) {
    if (!Contains(known, member.key())) {
      Fail("the seccomp policy's key '{}' is not supported", Printable(member.key(), 40));
    }
  }
}

void CheckSeccomp(int result, const std::string& step) {
  errno = -result;
  if (result != 0) FailErrno("cannot {}", step);
}

std::vector<scmp_arg_cmp> ComparisonsOf(const ArgumentPattern& pattern) {
  std::vector<scmp_arg_cmp> comparisons;
  for (unsigned index = 0; index < pattern.size(); ++index) {
    const auto [mask, value] = pattern[index];
    if (mask != 0) comparisons.push_back({index, SCMP_CMP_MASKED_EQ, mask, value});
  }
  return comparisons;
}

}  // namespace

CompiledPolicy::CompiledPolicy(const Json& policy) : filter_(nullptr, seccomp_release) {
  RefuseOtherKeys(policy, {"defaultAction", "defaultErrnoRet", "architectures", "syscalls"});
  const uint32_t default_action =
      ActionNamed(policy.at("defaultAction"), policy.value("defaultErrnoRet", EPERM));
  filter_.reset(seccomp_init(default_action));
  if (!filter_) Fail("cannot start a seccomp filter");
  const std::map<std::string, uint32_t> entries = {{"SCMP_ARCH_X86", SCMP_ARCH_X86},
                                                   {"SCMP_ARCH_X32", SCMP_ARCH_X32}};
  for (const auto& [name, entry] : entries) {
    if (!Contains(policy.value("architectures", Strings()), name)) continue;
    CheckSeccomp(seccomp_arch_add(filter_.get(), entry), "add " + name);
  }
  for (const Json& rule : policy.value("syscalls", Json::array())) AddRule(rule, default_action);
}

void CompiledPolicy::AddRule(const Json& rule, uint32_t default_action) const {
  RefuseOtherKeys(rule, {"action", "errnoRet", "names", "args"});
  const uint32_t action = ActionNamed(rule.at("action"), rule.value("errnoRet", EPERM));
  if (action == default_action) return;
  for (const std::string& name : rule.at("names").get<Strings>()) {
    const int number = seccomp_syscall_resolve_name(name.c_str());
    // A call that is newer than the library is left to the default, which is no looser.
    if (number == __NR_SCMP_ERROR && action == SCMP_ACT_ALLOW) continue;
    if (number == __NR_SCMP_ERROR) Fail("unknown syscall '{}'", Printable(name, 40));
    for (const ArgumentPattern& pattern : ArgumentsMatching(rule)) {
      const std::vector<scmp_arg_cmp> comparisons = ComparisonsOf(pattern);
      CheckSeccomp(seccomp_rule_add_array(filter_.get(), action, number, comparisons.size(),
                                          comparisons.data()),
                   "add a rule for " + name);
    }
  }
}

Fd CompiledPolicy::Export() const {
  Fd file(memfd_create("seccomp", MFD_CLOEXEC));
  if (!file) FailErrno("cannot make a file for the filter");
  CheckSeccomp(seccomp_export_bpf(filter_.get(), file.get()), "export the filter");
  if (lseek(file.get(), 0, SEEK_SET) != 0) FailErrno("cannot rewind the filter");
  return file;
}

void CompiledPolicy::Install(bool sets_no_new_privs) const {
  seccomp_attr_set(filter_.get(), SCMP_FLTATR_CTL_NNP, sets_no_new_privs ? 1 : 0);
  CheckSeccomp(seccomp_load(filter_.get()), "install the filter");
}

}  // namespace sm
