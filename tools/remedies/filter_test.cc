// The policies are compiled, and then asked what they do with a call.
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <cstring>

#include <gmock/gmock.h>

#include "fixtures/inspect/ceiling.h"
#include "matrices/seccomp/compile.h"
#include "matrices/seccomp/narrow.h"
#include "matrices/support/files.h"
#include "tools/remedies/sample_choice.h"

namespace sm {
namespace {

using ::testing::HasSubstr;

constexpr uint32_t kAllowed = SECCOMP_RET_ALLOW;
constexpr uint32_t kNoSuchCall = SECCOMP_RET_ERRNO | ENOSYS;
constexpr uint32_t kForbidden = SECCOMP_RET_ERRNO | EPERM;
const std::string kGeneral = "allow only ordinary syscalls";

FilterStack Compiled(const Json& policy) {
  const Fd file = CompiledPolicy(policy).Export();
  const std::string bytes = ReadFile(fmt::format("/proc/self/fd/{}", file.get()));
  Filter filter(bytes.size() / sizeof(Instruction));
  std::memcpy(filter.data(), bytes.data(), bytes.size());
  return {filter};
}

class Asked {
 public:
  explicit Asked(const Json& policy) : evaluator_(Compiled(policy)) {}

  uint32_t operator()(const char* call, const SyscallArguments& arguments = {}) {
    return evaluator_.Return(AUDIT_ARCH_X86_64, seccomp_syscall_resolve_name(call), arguments);
  }

 private:
  Evaluator evaluator_;
};

Json PolicyOfRunc(const Json& own, const Choice& choice) {
  const Product product = ShippedWith("runc", {{"spec", {{"linux", {{"seccomp", own}}}}}});
  return ApplyRemedies(product, choice).document["spec"]["linux"]["seccomp"];
}

TEST(HardenedFilterTest, TheAllowListRefusesWhatItDoesNotName) {
  const Json policy = PolicyOfRunc(nullptr, ChoiceOf({kGeneral}));
  Asked asked(policy);
  EXPECT_EQ(asked("read"), kAllowed);
  EXPECT_EQ(asked("clone", {CLONE_VM | CLONE_THREAD}), kAllowed);
  EXPECT_EQ(asked("socket", {AF_INET}), kAllowed);
  EXPECT_EQ(asked("clone", {CLONE_NEWNET}), kNoSuchCall);
  EXPECT_EQ(asked("socket", {AF_VSOCK}), kNoSuchCall);
  EXPECT_EQ(asked("socket", {AF_NETLINK, 0, 12}), kNoSuchCall);
  EXPECT_THAT(CeilingOf(Compiled(policy)).open_entries, testing::IsEmpty());
  for (const Remedy& remedy : ShippedBook().all()) {
    for (const Json& rule : remedy.deny) {
      if (rule.contains("args") || rule["names"][0] == "socketcall") continue;
      for (const std::string name : rule["names"])
        EXPECT_EQ(asked(name.c_str()), kNoSuchCall) << name;
    }
  }
}

TEST(HardenedFilterTest, EachNameOnTheListIsASyscall) {
  Strings known;
  for (const auto& [number, name] : NativeSyscalls()) known.push_back(name);
  const Json policy = PolicyOfRunc(nullptr, ChoiceOf({kGeneral}));
  for (const Json& rule : policy["syscalls"])
    EXPECT_THAT(rule["names"].get<Strings>(), testing::IsSubsetOf(known));
}

TEST(HardenedFilterTest, ARemedyThatIsLeftOutGetsOnlyItsOwnCallsBack) {
  Choice choice = ChoiceOf({kGeneral, "deny clone3"});
  choice.reopened = RemediesNamed({"deny ptrace", "deny user namespaces"});
  Asked asked(PolicyOfRunc(nullptr, choice));
  EXPECT_EQ(asked("ptrace"), kAllowed);
  EXPECT_EQ(asked("clone", {CLONE_NEWUSER}), kAllowed);
  EXPECT_EQ(asked("clone3"), kNoSuchCall);
  EXPECT_EQ(asked("bpf"), kNoSuchCall);
}

TEST(HardenedFilterTest, ATightListHasOnlyTracedCallsOfTheGeneralOne) {
  Choice choice = ChoiceOf({kGeneral, "allow only the traced syscalls"});
  choice.traced = {"rename", "io_uring_setup", "socket"};
  Asked asked(PolicyOfRunc(nullptr, choice));
  EXPECT_EQ(asked("rename"), kAllowed);
  EXPECT_EQ(asked("exit_group"), kAllowed);
  EXPECT_EQ(asked("symlink"), kNoSuchCall);
  EXPECT_EQ(asked("io_uring_setup"), kNoSuchCall);
  EXPECT_EQ(asked("socket", {AF_PACKET}), kNoSuchCall);
}

TEST(HardenedFilterTest, TheRulesOfADenyListSurviveInBothForms) {
  const Json own = R"({"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [
      {"action": "SCMP_ACT_KILL_PROCESS", "names": ["symlink"]},
      {"action": "SCMP_ACT_LOG", "names": ["ptrace"]},
      {"action": "SCMP_ACT_ERRNO", "names": ["socket"], "args": [{"index": 0, "op": "SCMP_CMP_EQ", "value": 10}]},
      {"action": "SCMP_ACT_ERRNO", "names": ["clone"],
       "args": [{"index": 0, "op": "SCMP_CMP_MASKED_EQ", "value": 268435456, "valueTwo": 268435456}]},
      {"action": "SCMP_ACT_ERRNO", "names": ["ioctl"],
       "args": [{"index": 1, "op": "SCMP_CMP_MASKED_EQ", "value": 4294967295, "valueTwo": 21522}]}]})"_json;
  const Strings denials = {"deny ptrace", "deny user namespaces"};
  for (const Strings& names : {denials, Concatenate(denials, {kGeneral})}) {
    Asked asked(PolicyOfRunc(own, ChoiceOf(names)));
    EXPECT_EQ(asked("symlink"), SECCOMP_RET_KILL_PROCESS);
    EXPECT_EQ(asked("socket", {AF_INET6}), kForbidden);
    EXPECT_EQ(asked("socket", {AF_INET}), kAllowed);
    EXPECT_EQ(asked("ioctl", {0, TIOCSTI}), kForbidden);
    EXPECT_EQ(asked("ioctl", {0, TIOCSTI | uint64_t{1} << 40}), kForbidden);
    EXPECT_EQ(asked("ioctl", {0, TIOCGWINSZ}), kAllowed);
    EXPECT_EQ(asked("clone", {CLONE_NEWUSER}), kForbidden);
    EXPECT_EQ(asked("ptrace"), kNoSuchCall);
  }
}

TEST(HardenedFilterTest, AnAllowListOfTheProductsIsNeverWidened) {
  const Json own = R"({"defaultAction": "SCMP_ACT_KILL_PROCESS", "syscalls": [
      {"action": "SCMP_ACT_ALLOW", "names": ["read", "clone3", "chroot"]},
      {"action": "SCMP_ACT_ALLOW", "names": ["socket"], "args": [{"index": 0, "op": "SCMP_CMP_LT", "value": 2}]}]})"_json;
  Choice choice = ChoiceOf({kGeneral});
  choice.reopened = RemediesNamed({"deny ptrace"});
  Asked asked(PolicyOfRunc(own, choice));
  EXPECT_EQ(asked("read"), kAllowed);
  EXPECT_EQ(asked("socket", {AF_UNIX}), kAllowed);
  for (const char* call : {"write", "ptrace"}) EXPECT_EQ(asked(call), SECCOMP_RET_KILL_PROCESS);
  EXPECT_EQ(asked("socket", {AF_INET}), SECCOMP_RET_KILL_PROCESS);
  for (const char* call : {"clone3", "chroot"}) EXPECT_EQ(asked(call), kNoSuchCall);
}

TEST(HardenedFilterTest, EachComparisonMeansWhatItSays) {
  const std::map<std::string, std::function<bool(uint64_t, uint64_t)>> comparisons = {
      {"EQ", std::equal_to()},   {"NE", std::not_equal_to()}, {"LT", std::less()},
      {"LE", std::less_equal()}, {"GT", std::greater()},      {"GE", std::greater_equal()}};
  const std::vector<uint64_t> numbers = {
      0, 1, 39, 40, 41, UINT32_MAX, (uint64_t{1} << 32) + 40, UINT64_MAX};
  for (const auto& [op, holds] : comparisons) {
    for (const uint64_t bound : {uint64_t{0}, uint64_t{40}, uint64_t{1} << 32}) {
      const Json condition = {{"index", 1}, {"op", "SCMP_CMP_" + op}, {"value", bound}};
      const Json refusal = {
          {"action", "SCMP_ACT_ERRNO"}, {"names", {"read"}}, {"args", {condition}}};
      Asked asked(Narrowed({{"defaultAction", "SCMP_ACT_ALLOW"}, {"syscalls", {refusal}}},
                           {.allowed = R"([{"names": ["read"]}])"_json}));
      for (const uint64_t number : numbers) {
        EXPECT_EQ(asked("read", {0, number}), holds(number, bound) ? kForbidden : kAllowed)
            << number << op << bound;
      }
    }
  }
}

// Docker's built-in profile cannot be read, so ours must not be wider on a call's arguments.
TEST(HardenedFilterTest, OurRulesOnArgumentsAreWithinDockersProfile) {
  if (!SharedFolder()) GTEST_SKIP() << "../shared is missing";
  const Json dockers = ReadJsonFile(*SharedFolder() / "evidence/seccomp/docker-default.json");
  const Json ours = PolicyOfRunc(nullptr, ChoiceOf({kGeneral}));
  const Json both = PolicyOfRunc(dockers, ChoiceOf({kGeneral}));
  for (const Json& rule : ours["syscalls"]) {
    if (rule.contains("args")) {
      EXPECT_THAT(both["syscalls"], testing::Contains(rule));
    }
  }
  EXPECT_EQ(both["defaultErrnoRet"], EPERM);
  EXPECT_THAT(both.dump(), testing::Not(HasSubstr("chroot")));  // Docker's rule needs a capability.
}

TEST(HardenedFilterTest, DockersBuiltInFilterIsKeptAsFarAsItWasMeasured) {
  Choice choice = ChoiceOf({"deny ptrace"});
  choice.ceiling = {.verdict = Verdict::kMeasured,
                    .items = Split("read read:any ptrace ptrace:any socket ioctl entry:i386"),
                    .filter = Filtered::kAll};
  const Json document = ApplyRemedies(ShippedWith("docker"), choice).document;
  Asked asked(Json::parse(document["files"]["seccomp.json"].get<std::string>()));
  EXPECT_EQ(asked("read"), kAllowed);
  EXPECT_EQ(asked("socket", {AF_UNIX}), kAllowed);
  for (const char* call : {"write", "ptrace", "ioctl"}) EXPECT_EQ(asked(call), kNoSuchCall) << call;

  choice.ceiling = {.verdict = Verdict::kInconclusive, .filter = Filtered::kUnreadable};
  const Applied blind = ApplyRemedies(ShippedWith("docker"), choice);
  EXPECT_EQ(blind.document, ShippedWith("docker").document);
  EXPECT_THAT(blind.obstacles.at(*choice.applied.begin()), HasSubstr("only root can read"));
}

}  // namespace
}  // namespace sm
