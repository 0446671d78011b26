#include "tools/evidence/kernel_record.h"

#include <set>

#include "matrices/kernel/upstream.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/json_members.h"
#include "tools/evidence/fields.h"
#include "tools/evidence/formats.h"

namespace sm {
namespace {

// The first kernel that git has, which records give for a flaw of unknown age.
constexpr const char* kOldestKernel = "2.6.12";

bool NamesKernel(const Json& product) {
  return MatchesAny(TextIn(product, "product"), {"linux kernel", "linux_kernel"}) ||
         (MatchesAny(TextIn(product, "vendor"), {"linux", "linux kernel"}) &&
          MatchesAny(TextIn(product, "product"), {"linux", "kernel"}));
}

// The kernel's own CNA gives the repository, and says what each stable branch has.
bool IsFromKernelCna(const Json& product) {
  return TextIn(product, "product") == "Linux" &&
         TextIn(product, "repo").starts_with("https://git.kernel.org/pub/scm/linux/");
}

// Gathers the arrivals and fixes from all of a record's `affected` blocks.
class VersionEvents {
 public:
  void AddProduct(const Json& product) {
    bool has_start = false;
    for (const Json& entry : ListIn(product, "versions")) {
      if (TextIn(entry, "versionType") == "git") continue;
      const std::string status = TextIn(entry, "status");
      if (status == "affected") AddAffected(entry);
      if (status == "unaffected") AddUnaffected(entry);
      has_start = has_start || status == "affected" || !TextIn(entry, "lessThan").empty();
    }
    if (TextIn(product, "defaultStatus") == "affected" && !has_start)
      Note(kOldestKernel, introduced_);
  }

  // Null if some entry cannot be read, since the rest would then clear too much.
  Json Facts(bool omits_stable_fixes) const {
    if (is_unclear_ || introduced_.empty()) return nullptr;
    Json facts = {{"introduced", Texts(introduced_)}, {"fixed", Texts(fixed_)}};
    // One pair of flaw and fix can leave a branch unfixed while another pair is fixed in it.
    for (const Range& range : unfixed_branches_) {
      const auto is_inside = [&](const Version& fix) {
        return !IsMainline(fix) && range.Holds(fix);
      };
      if (std::ranges::any_of(fixed_, is_inside)) facts["disputed"].push_back(FormatRange(range));
    }
    if (omits_stable_fixes) facts["omits_stable_fixes"] = true;
    return facts;
  }

 private:
  static Strings Texts(const std::set<Version>& releases) {
    Strings texts;
    for (const Version& release : releases) texts.push_back(release.text);
    return texts;
  }

  std::optional<Version> Read(const std::string& text) {
    std::optional<Version> release = ParseRelease(text == "0" ? kOldestKernel : text);
    if (release && release->numbers[0] < 100) return release;
    is_unclear_ = true;
    return std::nullopt;
  }

  void Note(const std::string& text, std::set<Version>& events) {
    if (const auto release = Read(text)) events.insert(*release);
  }

  void AddAffected(const Json& entry) {
    const std::optional<Version> first = Read(TextIn(entry, "version"));
    if (!first) return;
    introduced_.insert(*first);
    const std::string end = TextIn(entry, "lessThan");
    const std::optional<Version> limit = end.empty() || end == "*" ? std::nullopt : Read(end);
    if (!limit) return;
    // "6.4.8 up to 6.5" is a branch that ended without a fix.
    const bool ends_with_branch = IsMainline(*limit) && limit->numbers[0] == first->numbers[0] &&
                                  limit->numbers[1] <= first->numbers[1] + 1;
    if (!IsMainline(*first) && ends_with_branch) {
      unfixed_branches_.push_back({first, limit});
      return;
    }
    fixed_.insert(*limit);
    // A range from a stable release into a later branch holds the branches between them.
    if (IsMainline(*first) || SameBranch(*first, *limit)) return;
    Note(fmt::format("{}.{}", first->numbers[0], first->numbers[1] + 1), introduced_);
  }

  // An entry that ends in "*" gives a fix. One with a real end says where the flaw is not yet.
  void AddUnaffected(const Json& entry) {
    if (TextIn(entry, "lessThanOrEqual").ends_with('*')) Note(TextIn(entry, "version"), fixed_);
  }

  std::set<Version> introduced_;
  std::set<Version> fixed_;
  std::vector<Range> unfixed_branches_;
  bool is_unclear_ = false;
};

// In the CNA's repository a rejected record still says PUBLISHED, and only its place tells.
bool LiesAmongRejected(const fs::path& file) {
  if (file.empty()) return false;
  const fs::path folder = ResolvedPath(file).parent_path();
  return MatchesAny(file.stem(), {"*rejected*"}) || folder.filename() == "rejected" ||
         folder.parent_path().filename() == "rejected";
}

std::string KernelCveId(const std::string& id) {
  if (!YearOfCve(id)) Fail("'{}' is not a CVE id", Printable(id, 60));
  return id;
}

std::optional<KernelRecord> ReadKernelCve5(const Json& record, const fs::path& file) {
  const Json& about = ObjectIn(record, "cveMetadata");
  const Json& cna = ObjectIn(ObjectIn(record, "containers"), "cna");
  VersionEvents events;
  bool is_kernels = false;
  bool is_kernel_cnas = false;
  for (const Json& product : ListIn(cna, "affected")) {
    if (!NamesKernel(product)) continue;
    is_kernels = true;
    is_kernel_cnas = is_kernel_cnas || IsFromKernelCna(product);
    events.AddProduct(product);
  }
  const bool is_rejected =
      TextIn(about, "state") == "REJECTED" || (is_kernels && LiesAmongRejected(file));
  if (!is_kernels && !is_rejected) return std::nullopt;
  // The CNA's older records spell the key so.
  KernelRecord read{.id = KernelCveId(TextIn(about, about.contains("cveID") ? "cveID" : "cveId")),
                    .date = TimeIn(about, "dateUpdated"),
                    .only_kernel = is_kernel_cnas};
  if (is_rejected) {
    read.kind = KernelRecord::Kind::kRejection;
  } else {
    read.facts = events.Facts(!is_kernel_cnas);
  }
  return read;
}

// The catalogue files some of the kernel's flaws under Android.
KernelRecord ReadKevEntry(const Json& entry) {
  const std::string day = DayIn(entry, "dateAdded");
  if (day.empty()) Fail("an entry of KEV has no dateAdded");
  return {.kind = KernelRecord::Kind::kKev,
          .id = KernelCveId(std::string(Trim(TextIn(entry, "cveID")))),
          .date = day,
          .only_kernel =
              MatchesAny(std::string(Trim(TextIn(entry, "vendorProject"))), {"linux", "android"}) &&
              MatchesAny(TextIn(entry, "product"), {"*kernel*"})};
}

std::optional<KernelRecord> ReadUbuntuOsv(const Json& record, const std::string& id) {
  UbuntuRanges packages;
  for (const Json& affected : ListIn(record, "affected")) {
    const Json& package = ObjectIn(affected, "package");
    const std::string ecosystem = TextIn(package, "ecosystem");
    const std::string name = TextIn(package, "name");
    if (!ecosystem.starts_with("Ubuntu:") || !MatchesAny(name, {"linux", "linux-*"})) continue;
    AddOsvDistribution(affected, ecosystem, packages[ReleaseOfEcosystem(ecosystem) + "/" + name]);
  }
  if (packages.empty()) return std::nullopt;
  KernelRecord read{
      .kind = KernelRecord::Kind::kUbuntu, .id = id, .date = TimeIn(record, "modified")};
  if (TextIn(record, "withdrawn").empty()) read.facts = packages;
  return read;
}

}  // namespace

std::optional<KernelRecord> ReadKernelRecord(const Json& record, const fs::path& file) {
  if (!record.is_object()) return std::nullopt;
  try {
    if (record.contains("cveMetadata")) return ReadKernelCve5(record, file);
    if (record.contains("cveID") && record.contains("vendorProject")) return ReadKevEntry(record);
    // Until late 2024 their ids were the CVEs' own.
    std::string id = TextAt(record, "id");
    if (id.starts_with("UBUNTU-")) id.erase(0, id.find('-') + 1);
    if (YearOfCve(id) && record.contains("modified")) return ReadUbuntuOsv(record, id);
  } catch (const Json::exception& error) {
    Fail("{}", Printable(error.what()));
  }
  return std::nullopt;
}

}  // namespace sm
