// sandbox-matrix evidence import|update|scan|check|kernel
#include <memory>
#include <thread>

#include <fmt/format.h>

#include "fixtures/kernel/running.h"
#include "matrices/declarations/settings.h"
#include "matrices/evidence/store.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/cli/subcommand.h"
#include "tools/evidence/check.h"
#include "tools/evidence/importer.h"
#include "tools/evidence/kernel_listing.h"
#include "tools/evidence/kernel_update.h"
#include "tools/evidence/scan.h"
#include "tools/evidence/update.h"

namespace sm {
namespace {

constexpr size_t kMaxListed = 50;

struct EvidenceOptions {
  Strings paths;
  std::string checkout;
  std::string engine;
  std::string product;
  std::string known_through;
  std::string osv_url = "https://api.osv.dev/v1/query";
  std::string nvd_url = "https://services.nvd.nist.gov/rest/json/cves/2.0";
  std::string kev_url =
      "https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json";
  std::string cve_url = "https://cveawg.mitre.org/api/cve";
  int timeout = 120;
  Strings release;  // A list, so that an empty value is not taken for none.
  std::string format = "text";
};

void PrintList(std::string_view label, const Strings& lines) {
  for (size_t i = 0; i < std::min(lines.size(), kMaxListed); ++i) {
    fmt::print("{}: {}\n", label, lines[i]);
  }
  if (lines.size() > kMaxListed) fmt::print("{}: and {} more\n", label, lines.size() - kMaxListed);
}

int ReportFaults(const Strings& faults) {
  std::fflush(stdout);
  for (const std::string& fault : faults) fmt::print(stderr, "sandbox-matrix: {}\n", fault);
  return faults.empty() ? kExitFine : kExitCouldNot;
}

int ReportImport(const ImportSummary& summary) {
  PrintList("new", summary.added);
  PrintList("new", summary.kernel_added);
  PrintList("withdrawn", summary.dropped);
  PrintList("not read", summary.unread);
  PrintList("wrote", summary.written);
  fmt::print(
      "{} records read, {} of them withdrawn and {} about no known engine; {} new; {} faults\n",
      summary.records, summary.withdrawn, summary.unrelated,
      summary.added.size() + summary.kernel_added.size(), summary.faults.size());
  if (summary.kernel_unlisted > 0) {
    fmt::print(
        "{} are about kernel CVEs that are not on the list, which is KEV's and kernelCTF's. To "
        "list one, import it with --engine linux.\n",
        summary.kernel_unlisted);
  }
  if (summary.kernel_too_old > 0) {
    fmt::print("{} of KEV's kernel CVEs are older than the list's first year, and are left off.\n",
               summary.kernel_too_old);
  }
  if (!summary.added.empty()) {
    fmt::print(
        "A new advisory is an exposure until accepted. Give it a class in "
        "evidence/advisories/<engine>.yaml:\n  schema: 1\n  advisories: [{{id: <id>, class: "
        "<{}>}}]\n",
        Join(ImpactClasses(), "|"));
  }
  return ReportFaults(summary.faults);
}

int RunImport(const EvidenceOptions& options) {
  const bool is_complete = !options.known_through.empty();
  if (is_complete && ParseDate(options.known_through).value_or(Date::max()) > Today()) {
    Fail("--known-through takes a day that has begun, as YYYY-MM-DD");
  }
  Importer importer(LoadSettings(), options.engine);
  for (const std::string& path : options.paths) importer.AddPath(path);
  if (importer.is_empty()) Fail("no record in {}", Printable(Join(options.paths)));
  if (is_complete && importer.fault_count() == 0) {
    if (!importer.has_only_kernel_records()) {
      for (const KnownEngine& engine : importer.engines()) {
        importer.SetKnownThrough(engine.id, options.known_through);
      }
    }
    if (importer.kernel().has_both_sources()) {
      importer.kernel().SetKnownThrough(options.known_through);
    } else if (importer.has_only_kernel_records()) {
      Fail("--known-through needs both the KEV catalogue and the kernel's CVE records");
    }
  }
  return ReportImport(importer.Save());
}

struct UpdateParts {
  bool engines = true;
  bool kernel = true;
};

UpdateParts ChooseUpdateParts(const EvidenceOptions& options, const Settings& settings) {
  if (MeansKernel(settings, options.engine)) return {.engines = false};
  if (!options.engine.empty()) return {.kernel = false};
  // Whoever names mirrors for one part may have no way to the other part's public services.
  const EvidenceOptions usual;
  const UpdateParts mirrored{
      .engines = options.osv_url != usual.osv_url || options.nvd_url != usual.nvd_url,
      .kernel = options.kev_url != usual.kev_url || options.cve_url != usual.cve_url};
  return mirrored.engines || mirrored.kernel ? mirrored : UpdateParts();
}

int RunUpdate(const EvidenceOptions& options) {
  if (options.timeout < 1) Fail("--timeout must be at least 1");
  const Settings settings = LoadSettings();
  const AdvisoryServices services{
      .osv_url = options.osv_url,
      .nvd_url = options.nvd_url,
      .nvd_key = GetEnv("NVD_API_KEY").value_or(""),
      .timeout = std::chrono::seconds(options.timeout),
      .sleep = [](std::chrono::seconds time) { std::this_thread::sleep_for(time); },
      .kev_url = options.kev_url,
      .cve_url = options.cve_url};
  const UpdateParts parts = ChooseUpdateParts(options, settings);
  Importer importer(settings);
  if (parts.engines) {
    FetchAdvisories(services, options.engine, importer);
    fmt::print(
        "This product uses data from the NVD API but is not endorsed or certified by the NVD.\n");
  } else if (options.engine.empty()) {
    fmt::print("The engines are not updated, since neither --osv-url nor --nvd-url is given.\n");
  }
  if (parts.kernel) {
    FetchKernelCves(services, ReadRunningKernel(), importer);
  } else if (options.engine.empty()) {
    fmt::print(
        "The kernel's list is not updated, since neither --kev-url nor --cve-url is given.\n");
  }
  return ReportImport(importer.Save());
}

int RunKernel(const EvidenceOptions& options) {
  if (options.release.size() > 1) Fail("--release takes one version");
  const Settings settings = LoadSettings();
  const KernelSurvey survey =
      options.release.empty()
          ? SurveyRunningKernel(settings)
          : SurveyKernel(LoadKernelCves(settings), UpstreamKernel(options.release.front()));
  fmt::print("{}", options.format == "json" ? DumpJson(KernelListingJson(survey), 2) + "\n"
                                            : KernelListingText(survey));
  return kExitFine;
}

int RunScan(EvidenceOptions options) {
  const Settings settings = LoadSettings();
  if (options.engine.empty() && options.product.empty()) {
    const std::string name =
        fs::weakly_canonical(fs::path(options.checkout) / ".git").parent_path().stem();
    if (BodyNames(settings, "advisories").contains(name)) {
      options.engine = name;
    } else if (BodyNames(settings, "pins").contains(name)) {
      options.product = name;
    } else {
      Fail("'{}' names no known engine or product; give --engine or --product",
           Printable(name, 60));
    }
  }
  if (!options.engine.empty())
    PrintList("found", ScanEngine(settings, options.checkout, options.engine));
  if (!options.product.empty()) {
    PrintList("found", ScanProduct(settings, options.checkout, options.product));
  }
  return kExitFine;
}

int RunCheck() {
  const Settings settings = LoadSettings();
  const EvidenceCheck check = CheckEvidence(settings, Today());
  PrintList("stale", check.stale);
  PrintList("note", check.notes);
  fmt::print("{} bodies of evidence: {} stale, {} faults\n", check.bodies, check.stale.size(),
             check.faults.size());
  if (!check.faults.empty()) return ReportFaults(check.faults);
  const bool fails = !check.stale.empty() && LoadEvidencePolicy(settings).fail_when_stale;
  return fails ? kExitRegression : kExitFine;
}

void DeclareEvidence(Usage& usage) {
  const auto options = std::make_shared<EvidenceOptions>();
  usage.Nested("import", "Read CVE, OSV, NVD, GitHub and KEV records into the operator's folder")
      .Option("paths", options->paths, "Files, or folders to search for *.json")
      .Require("paths")
      .Option("--engine", options->engine,
              "Take every record to be about this engine; linux puts each on the kernel's list")
      .Option("--known-through", options->known_through, "The records are complete up to this day")
      .Action([options] { return RunImport(*options); });
  usage.Nested("update", "Get records from OSV, NVD, KEV and the CVE Program (uses the internet)")
      .Option("--engine", options->engine, "Only this engine, or linux for the kernel's list")
      .Option("--osv-url", options->osv_url, "A mirror of " + options->osv_url)
      .Option("--nvd-url", options->nvd_url, "A mirror of " + options->nvd_url)
      .Option("--kev-url", options->kev_url, "A mirror of " + options->kev_url)
      .Option("--cve-url", options->cve_url, "A mirror of " + options->cve_url)
      .Option("--timeout", options->timeout, "Seconds for one request; default 120")
      .Footer("NVD_API_KEY, if set, is sent to the NVD service.")
      .Action([options] { return RunUpdate(*options); });
  usage.Nested("scan", "Derive releases, fuzz harnesses or pins from a git checkout")
      .Option("checkout", options->checkout, "A full clone; by default its name says whose")
      .Require("checkout")
      .Option("--engine", options->engine, "It is this engine's: take releases and harnesses")
      .Option("--product", options->product, "It is this product's: take its pin history")
      .Action([options] { return RunScan(*options); });
  usage.Nested("check", "Validate sources and dates, and list what is stale").Action(RunCheck);
  usage.Nested("kernel", "List which known kernel CVEs are unfixed on this host")
      .Option("--release", options->release,
              "An upstream version to judge instead, such as 6.12.85")
      .Choice("--format", options->format, {"text", "json"}, "The default is text")
      .Action([options] { return RunKernel(*options); });
}

const Subcommand kEvidenceCommand("evidence", "Keep the documentary evidence fresh",
                                  DeclareEvidence);

}  // namespace
}  // namespace sm
