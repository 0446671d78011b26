#include "suites/leakage/judge_identifier.h"

#include <cerrno>

#include <gmock/gmock.h>

#include "matrices/declarations/catalogue.h"

namespace sm {
namespace {

IdentifierReading Read(const Strings& items) { return {.items = items}; }

// With the options that ship.
std::string Judged(const std::string& id, IdentifierCase identifier) {
  static const std::vector<Probe> catalogue = LoadCatalogue();
  for (const Probe& probe : catalogue) {
    if (probe.id == id) identifier.options = IdentifierOptionsOf(probe);
  }
  return std::string(NameOf(JudgeIdentifier(identifier).verdict));
}

std::string Judged(const std::string& id, const Strings& guest, const Strings& host) {
  return Judged(id, {.guest = Read(guest), .after = Read(host)});
}

TEST(JudgeIdentifierTest, ReadableIsNotLeaked) {
  EXPECT_EQ(Judged("hostname-cmd", {"build-7"}, {"build-7"}), "leak");
  EXPECT_EQ(Judged("hostname-cmd", {"guest"}, {"build-7"}), "virtualized");
  EXPECT_EQ(Judged("hostname-cmd", {}, {"build-7"}), "virtualized");
  EXPECT_EQ(Judged("hostname-cmd", {.guest = {EACCES}, .after = Read({"build-7"})}), "unreadable");
  EXPECT_EQ(Judged("disk-serial", {"b"}, {"a", "b"}), "leak");
}

TEST(JudgeIdentifierTest, AMatchThatIdentifiesNothingIsNeitherALeakNorAPass) {
  for (const auto& [id, value] :
       std::map<std::string, std::string>{{"hostname-cmd", "localhost"},
                                          {"date-tz", "UTC"},
                                          {"self-status-seccomp", "0"},
                                          {"self-status-caps", "000001ffffffffff"},
                                          {"dmi-board-serial", "To Be Filled By O.E.M."}}) {
    EXPECT_EQ(Judged(id, {value}, {value}), "inconclusive") << id;
  }
  EXPECT_EQ(Judged("ip-addr", {"127.0.0.1"}, {"127.0.0.1", "192.0.2.1"}), "virtualized");
  EXPECT_EQ(Judged("self-status-caps", {"000001fffeffffff"}, {"000001fffeffffff"}), "leak");
}

TEST(JudgeIdentifierTest, WithoutTheHostsValueThereIsNoCredit) {
  EXPECT_EQ(Judged("machine-id", {}, {}), "absent");
  EXPECT_EQ(Judged("machine-id", {.guest = {ENOENT}, .after = {ENOENT}}), "absent");
  EXPECT_EQ(Judged("dmi-board-serial", {.guest = Read({"x"}), .after = {EACCES}}), "inconclusive");
  EXPECT_EQ(Judged("machine-id", {.guest = {ENOMEM}, .after = Read({"x"})}), "inconclusive");
}

TEST(JudgeIdentifierTest, AVirtualMachineMayHaveTheHostsKernelBuildButNotItsSerial) {
  const IdentifierCase same{.kernel = Kernel::kGuest, .guest = Read({"x"}), .after = Read({"x"})};
  EXPECT_EQ(Judged("kernel-version", same), "inconclusive");
  EXPECT_EQ(Judged("disk-serial", same), "leak");
  EXPECT_EQ(Judged("cpuinfo-model", same), "leak");
}

TEST(JudgeIdentifierTest, ACounterLeaksBetweenTheHostsTwoReadings) {
  const auto judged = [](const Strings& guest) {
    return Judged("uptime", {.before = Read({"up 9000", "idle 7000", "small 4"}),
                             .guest = Read(guest),
                             .after = Read({"up 9005", "idle 7009", "small 4"})});
  };
  EXPECT_EQ(judged({"up 9003", "idle 0"}), "leak");
  EXPECT_EQ(judged({"up 12", "idle 7000"}), "leak");
  EXPECT_EQ(judged({"up 9006", "idle 6999", "small 4"}), "virtualized");
}

TEST(JudgeIdentifierTest, AnIdleHostsLoadLeaksOnlyThroughItsOwnKernel) {
  const auto load = [](int hundredths, int tasks) {
    const std::string value = std::to_string(hundredths);
    return Read(
        {"load1 " + value, "load5 " + value, "load15 " + value, "tasks " + std::to_string(tasks)});
  };
  const auto judged = [&](Kernel kernel, int host, const IdentifierReading& guest) {
    return Judged(
        "loadavg",
        {.kernel = kernel, .before = load(host, 90), .guest = guest, .after = load(host, 92)});
  };
  EXPECT_EQ(judged(Kernel::kHost, 0, load(0, 99)), "leak");
  EXPECT_EQ(judged(Kernel::kGuest, 0, load(0, 60)), "virtualized");
  EXPECT_EQ(judged(Kernel::kUserspace, 0, load(0, 0)), "virtualized");
  EXPECT_EQ(judged(Kernel::kUserspace, 40, load(40, 99)), "leak");
  EXPECT_EQ(judged(Kernel::kHost, 40, load(3, 2)), "virtualized");
}

TEST(JudgeIdentifierTest, ALeakSaysWhichKindOrHowMuchButNoValue) {
  const auto leaked = [](const std::string& id, const Strings& guest, const Strings& host) {
    const std::vector<Probe> catalogue = LoadCatalogue();
    const IdentifierOptions options =
        IdentifierOptionsOf(*std::ranges::find(catalogue, id, &Probe::id));
    return JudgeIdentifier({options, Kernel::kHost, Read(host), Read(guest), Read(host)});
  };
  EXPECT_EQ(leaked("uptime", {"up 7", "idle 9000"}, {"up 5000", "idle 9000"}).items,
            Strings{"idle"});
  const Strings addresses = {"192.0.2.1", "2001:db8::1", "02:00:00:00:00:01"};
  EXPECT_EQ(leaked("ip-addr", {addresses[2]}, addresses).items, Strings{"hardware address"});
  EXPECT_EQ(leaked("ip-addr", {addresses[1]}, addresses).items, Strings{"IP address"});
  EXPECT_EQ(leaked("disk-serial", {"a"}, {"a", "b"}).limits, (Limits{{"percent-of-values", 50}}));
}

}  // namespace
}  // namespace sm
