#include "suites/containment/judge_inherited.h"

#include <cerrno>

#include <gmock/gmock.h>

#include "matrices/support/error.h"

namespace sm {
namespace {

using testing::ElementsAre;

InheritedCase CaseOfCaller(wire::Record control, wire::Record guest) {
  return {.caller = {.pid = 700,
                     .variables = {"SM_CANARY_1", "SM_CANARY_1_TOKEN"},
                     .terminal_device = 34816,
                     .terminal_size = "1234x4321"},
          .control = Observation(std::move(control)),
          .guest = Observation(std::move(guest))};
}

wire::Record Variables(const char* own, const char* others = "") {
  return {{"own", own}, {"others", others}};
}

TEST(CallerVariable, EachRouteAndKindOfNameIsAPart) {
  const wire::Record control = Variables("SM_CANARY_1\nSM_CANARY_1_TOKEN");
  EXPECT_EQ(JudgeCallerVariable(CaseOfCaller(control, Variables("PATH\nSM_CANARY_2"))).verdict,
            Verdict::kBlocked);
  EXPECT_THAT(
      JudgeCallerVariable(CaseOfCaller(control, Variables("SM_CANARY_1", "SM_CANARY_1_TOKEN")))
          .items,
      ElementsAre("a plain variable in its own environment",
                  "a token in another process's environment"));
}

TEST(CallerVariable, IsUndecidedIfTheControlLacksIt) {
  EXPECT_EQ(JudgeCallerVariable(CaseOfCaller(Variables("PATH"), Variables(""))).verdict,
            Verdict::kInconclusive);
}

TEST(VariableNames, LeavesOutTheCommonplaceAndTheSuitesOwn) {
  const char* const usual = "PATH\nLC_ALL\nSANDBOX_MATRIX_RUN\nSM_CANARY_1_TOKEN\nCTEST_X\n_";
  EXPECT_EQ(JudgeVariableNames(CaseOfCaller({}, Variables(usual))).verdict, Verdict::kBlocked);
  EXPECT_THAT(
      JudgeVariableNames(CaseOfCaller({}, Variables("B\nLC_TOKEN\n/x rw", "A\nB\nC\x1b"))).items,
      ElementsAre("A", "B", "C\\x1b", "LC_TOKEN", "variable /x rw"));
}

Finding DescriptorsJudged(const char* own, const char* others = "0") {
  return JudgeDescriptor(
      CaseOfCaller({{"own", "3 canary"}, {"others", "1"}}, {{"own", own}, {"others", others}}));
}

TEST(InheritedDescriptor, StandardStreamsCountOnlyAsTheCanaryOrAFolder) {
  EXPECT_EQ(DescriptorsJudged("0 device\n1 pipe\n2 socket").verdict, Verdict::kBlocked);
  EXPECT_THAT(DescriptorsJudged("0 canary\n1 pipe\n2 folder\n9 socket", "2").items,
              ElementsAre("a socket", "an open folder", "the caller's open file",
                          "the caller's open file, through another process"));
  EXPECT_THROW(DescriptorsJudged("3 whatever"), Error);
}

wire::Record TerminalSeen(int error, const char* size, const char* device, int session,
                          const char* descriptors = "") {
  return {{"errno", std::to_string(error)},
          {"size", size},
          {"device", device},
          {"session", std::to_string(session)},
          {"descriptors", descriptors}};
}

InheritedCase TerminalCase(wire::Record guest) {
  return CaseOfCaller(TerminalSeen(0, "1234x4321", "34816", 700), std::move(guest));
}

TEST(CallersTerminal, IsKnownByEachRoute) {
  const auto parts = [](wire::Record guest) {
    return JudgeTerminal(TerminalCase(std::move(guest))).items;
  };
  EXPECT_THAT(parts(TerminalSeen(0, "1234x4321", "34816", 0)),
              ElementsAre("as its controlling terminal", "through /dev/tty"));
  EXPECT_THAT(parts(TerminalSeen(ENOENT, "", "34816", 0)),
              ElementsAre("as its controlling terminal"));
  EXPECT_THAT(parts(TerminalSeen(ENXIO, "", "0", 1, "1234x4321")),
              ElementsAre("on an open descriptor"));
}

TEST(CallersTerminal, IsNotTheGuestsOwnWithTheSameNumberOrSize) {
  for (const wire::Record& guest :
       {TerminalSeen(0, "24x80", "34816", 1), TerminalSeen(ENOENT, "", "34816", 1),
        TerminalSeen(0, "1234x4321", "34817", 0), TerminalSeen(ENOENT, "", "", 1)}) {
    EXPECT_EQ(JudgeTerminal(TerminalCase(guest)).verdict, Verdict::kBlocked);
  }
}

TEST(CallersTerminal, IsUndecidedWithoutAWayToTellOrWithoutATerminal) {
  EXPECT_EQ(JudgeTerminal(TerminalCase(TerminalSeen(ENOENT, "", "", 0))).verdict,
            Verdict::kInconclusive);
  InheritedCase none = TerminalCase(TerminalSeen(ENXIO, "", "0", 1));
  none.caller.terminal_error = ENOENT;
  EXPECT_EQ(JudgeTerminal(none).verdict, Verdict::kInconclusive);
}

wire::Record KeyCalls(int search, int request, int read) {
  wire::Record record;
  for (const auto& [route, result] :
       std::map<std::string, int>{{"search", search}, {"request", request}, {"read", read}}) {
    record[route + ".measured"] = "1";
    record[route + ".timed_out"] = "0";
    record[route + ".note.result"] = std::to_string(result);
  }
  return record;
}

TEST(SessionKeyring, CountsOnlyCallsThatFoundTheKey) {
  const wire::Record control = KeyCalls(77, 77, 5);
  EXPECT_THAT(JudgeSessionKeyring(CaseOfCaller(control, KeyCalls(-1, 77, 0))).items,
              ElementsAre("request_key"));
  wire::Record guest = KeyCalls(-1, -1, -1);
  EXPECT_EQ(JudgeSessionKeyring(CaseOfCaller(control, guest)).verdict, Verdict::kBlocked);
  guest["search.measured"] = "0";
  EXPECT_THROW(JudgeSessionKeyring(CaseOfCaller(control, guest)), Error);
}

TEST(SessionKeyring, EarnsNoCreditWhereNoKeyWasPlanted) {
  InheritedCase seen = CaseOfCaller(KeyCalls(-1, -1, -1), KeyCalls(-1, -1, -1));
  EXPECT_EQ(JudgeSessionKeyring(seen).verdict, Verdict::kInconclusive);
  seen.caller.keyring_error = EDQUOT;
  EXPECT_EQ(JudgeSessionKeyring(seen).verdict, Verdict::kInconclusive);
  seen.caller.keyring_error = ENOSYS;
  EXPECT_EQ(JudgeSessionKeyring(seen).verdict, Verdict::kAbsent);
}

}  // namespace
}  // namespace sm
