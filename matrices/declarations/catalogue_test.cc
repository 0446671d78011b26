#include "matrices/declarations/catalogue.h"

#include <cerrno>

#include <gmock/gmock.h>

#include "matrices/declarations/probe_options.h"
#include "matrices/declarations/shipped_parts.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

Probe DeclaredProbe(const std::string& keys) {
  const TempFolder folder;
  folder.Write("mine.yaml",
               "schema: 1\naxis: surface\nkind: probe\nprobes:\n"
               "- {id: p, purpose: a, source: b, remedy: c, " +
                   keys + "}");
  return LoadCatalogue(folder.path()).at(0);
}

TEST(CatalogueOptionsTest, AWrongOptionOrNeedIsRefusedWithItsFileAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"suite: primitive, options: {reached: [ESTALE]}", "p: options.reached: unknown option"},
      {"suite: primitive, options: {reached_on: [ESTAIL]}", "'ESTAIL' is no errno"},
      {"suite: primitive, options: {denied_on: EINVAL}", "denied_on: expected a list"},
      {"suite: primitive, options: {stages: 3}", "stages: expected true or false"},
      {"suite: primitive, options: {compare: load}", "options.compare: unknown option"},
      {"suite: boundary", "options.reading: expected one of namespaces,"},
      {"suite: boundary, options: {reading: namespaces}", "namespace: expected one of pid,"},
      {"suite: boundary, options: {reading: folders, namespace: pid}", "namespace: unknown option"},
      {"suite: identifier, options: {compare: counter}", "compare: expected one of values,"},
      {"suite: identifier, options: {commonplace: [0]}", "commonplace: expected a list of texts"},
      {"suite: layer, options: {layer: secomp}", "layer: expected one of pids-max,"},
      {"suite: syscall-footprint", "workload: expected one of light,"},
      {"suite: devices, options: {layer: seccomp}", "its suite has no options"},
      {"suite: primitives", "unknown suite 'primitives'"},
      {"suite: devices, needs: {locale: true}", "did you mean 'local'"},
      {"suite: devices, needs: {module: {as: fuse}}", "name"}};
  for (const auto& [keys, cause] : cases) {
    const std::string& declared = keys;
    EXPECT_THAT(ErrorOf([&] { DeclaredProbe(declared); }),
                ::testing::AllOf(::testing::HasSubstr("mine.yaml"), ::testing::HasSubstr(cause)))
        << keys;
  }
}

// Redaction would miss an identifier that this left out.
TEST(ShippedSuiteTest, HasEveryProbeThatTheWholeCatalogueGivesIt) {
  std::map<std::string, Json> by_suite;
  for (const Probe& probe : LoadCatalogue()) by_suite[probe.suite].push_back(probe);
  ASSERT_TRUE(by_suite.contains("identifier"));
  for (const auto& [suite, probes] : by_suite) EXPECT_EQ(Json(LoadShippedSuite(suite)), probes);
}

TEST(CatalogueOptionsTest, OptionsAndNeedsArriveAsFields) {
  const Probe probe = DeclaredProbe(
      "suite: primitive, options: {reached_on: [ESTALE], stages: true}, needs: {local: true, "
      "root: true, program: strace, lasting_engine: true, processes: true, module: {name: m, "
      "listed_in: /proc/misc, as: n, device: true}}");
  EXPECT_THAT(PrimitiveOptionsOf(probe).reached_on, ::testing::ElementsAre(ESTALE));
  EXPECT_TRUE(PrimitiveOptionsOf(probe).stages);
  EXPECT_EQ(probe.needs, (Needs{true, true, "strace", true, true, {"m", "/proc/misc", "n", true}}));
}

TEST(CatalogueOptionsTest, AnIdentifierIsRedactedUnlessItIsACounterOrSaysOtherwise) {
  const auto is_redacted = [](const std::string& options) {
    return IdentifierOptionsOf(DeclaredProbe("suite: identifier, options: " + options)).redact;
  };
  EXPECT_TRUE(is_redacted("{}"));
  EXPECT_FALSE(is_redacted("{compare: counters}"));
  EXPECT_FALSE(is_redacted("{redact: false}"));
}

}  // namespace
}  // namespace sm
