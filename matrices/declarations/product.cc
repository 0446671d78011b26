#include "matrices/declarations/product.h"

#include <map>
#include <optional>

#include "matrices/declarations/dropped_masks.h"
#include "matrices/declarations/endpoints.h"
#include "matrices/declarations/engines.h"
#include "matrices/declarations/host_keys.h"
#include "matrices/declarations/layout.h"
#include "matrices/declarations/list_additions.h"
#include "matrices/declarations/oci_config.h"
#include "matrices/declarations/shipped_parts.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"

namespace sm {
namespace {

// The keys that every product has.
Json CommonSchema() {
  Json schema = Json::object();
  for (const fs::path& part : ListFolder(DataFolder() / "schemas" / "product")) {
    schema.merge_patch(ReadJsonFile(part));
  }
  for (const fs::path& driver : ListFolder(DataFolder() / "schemas" / "drivers")) {
    schema["properties"]["driver"]["enum"].push_back(driver.stem());
  }
  return schema;
}

// Names a misspelt `driver` or `extends` if there is one.
[[noreturn]] void RefuseDriverless(const fs::path& file) {
  Json any_key = ProductSchema();
  for (Json& key : any_key["properties"]) key = Json::object();
  LoadYaml(file, any_key);
  Fail("{}:1: the key 'driver' is missing; give one, or name a product in 'extends'",
       file.string());
}

void CheckEndpoints(const fs::path& file, const Json& document) {
  try {
    EndpointsOf(document);
  } catch (const Error& error) {
    Fail("{}: endpoints: {}", LocateKey(file, "endpoints"), error.what());
  }
}

class ProductLoader {
 public:
  explicit ProductLoader(const Settings& settings)
      : settings_(settings), shipped_(ListYamlFiles(DataFolder() / "products")) {
    if (settings.config) {
      CheckConfigLayout(settings);
      own_ = ListYamlFiles(*settings.config / "products");
    }
    if (settings.drafts) files_ = ListYamlFiles(*settings.drafts);
    files_.insert(own_.begin(), own_.end());
    files_.insert(shipped_.begin(), shipped_.end());
    for (const auto& entry : files_) ids_.push_back(entry.first);
  }

  std::vector<Product> LoadAll() {
    std::vector<Product> products;
    products.reserve(files_.size());
    for (const auto& [id, file] : files_) products.push_back(Load(id, file));
    return products;
  }

  Product Load(const std::string& id, const fs::path& file) {
    if (!IsProductId(id)) {
      Fail("{}: a product's name is up to {} letters, digits, '-' and '_'", file.string(),
           kLongestProductId);
    }
    Product product{.id = id};
    try {
      std::vector<Ancestor> ancestors;
      Lay(file, product, ancestors);
      CheckComplete(file, product);
      if (settings_.config) FindProgramsInConfig(product.document, *settings_.config);
      product.notices = DroppedMasks(ancestors, product.document);
    } catch (const Error& error) {
      product.problem = error.what();
    }
    return product;
  }

 private:
  const Json& SchemaFor(const std::string& driver) {
    const auto [entry, is_new] = schemas_.try_emplace(driver, common_schema_);
    if (is_new) {
      entry->second.merge_patch(LoadSchema("drivers/" + driver));
      entry->second = WithAdditions(std::move(entry->second));
    }
    return entry->second;
  }

  // Empty unless the key is another driver's.
  std::string WhoseKey(const std::string& key, const std::string& driver) {
    Strings owners;
    for (const Json& other : common_schema_["properties"]["driver"]["enum"]) {
      if (SchemaFor(other).at("properties").contains(key)) owners.push_back(other);
    }
    if (owners.empty()) return "";
    return fmt::format("the {} driver has no such key; it is a key of {}", driver, Join(owners));
  }

  // The file as a merge patch for the document of what it extends, which may be empty.
  Json LoadPatch(const fs::path& file, const std::string& driver, const Json& base) {
    Json document = LoadYaml(file, SchemaFor(driver), {.is_patch = !base.empty()},
                             [&](const std::string& key) { return WhoseKey(key, driver); });
    document.erase("extends");
    SettleHostKeys(document, file, settings_.config.value_or(DataFolder()));
    try {
      return WithoutAdditions(document, base);
    } catch (const Error& error) {
      const std::string cause = error.what();
      Fail("{}: {}", LocateKey(file, cause.substr(0, cause.find_first_of(".:"))), cause);
    }
  }

  // The file that `file` is laid over, if any.
  std::optional<fs::path> BaseOf(const fs::path& file, const Json& head) const {
    const std::string id = file.stem();
    const bool hides_shipped = shipped_.contains(id) && shipped_.at(id) != file;
    if (!head.contains("extends")) {
      if (hides_shipped && !head.contains("driver")) return shipped_.at(id);
      return std::nullopt;
    }
    const std::string base = head["extends"];
    if (base == id && hides_shipped) return shipped_.at(id);
    if (!files_.contains(base)) {
      Fail("{}: extends: unknown product '{}'; did you mean '{}'?", LocateKey(file, "extends"),
           Printable(base, 60), Nearest(base, ids_));
    }
    // What ships never changes because the operator changed a product that it builds on.
    const bool is_shipped = shipped_.contains(id) && !hides_shipped;
    return is_shipped ? shipped_.at(base) : files_.at(base);
  }

  // Lays the file's bases, then the file, over the product's document.
  void Lay(const fs::path& file, Product& product, std::vector<Ancestor>& ancestors) {
    if (Contains(product.files, file.string())) {
      Fail("{}: extends: the products extend each other in a circle", LocateKey(file, "extends"));
    }
    product.files.push_back(file);
    if (!Contains(product.lineage, file.stem().string())) product.lineage.push_back(file.stem());

    const Json& common = common_schema_["properties"];
    const Json head_schema = {
        {"type", "object"},
        {"properties", {{"driver", common["driver"]}, {"extends", common["extends"]}}}};
    const Json head = LoadYaml(file, head_schema);
    const std::optional<fs::path> base = BaseOf(file, head);
    if (base) {
      Lay(*base, product, ancestors);
      const std::string id = base->stem();
      const bool is_hidden = files_.at(id) != *base;
      ancestors.push_back({is_hidden ? "the shipped " + id : id, product.document});
    }

    const std::string driver = head.value("driver", product.driver());
    if (driver.empty()) RefuseDriverless(file);
    if (base && driver != product.driver()) {
      Fail("{}: driver: a product cannot change the driver of the one it extends, '{}'",
           LocateKey(file, "driver"), product.driver());
    }
    if (driver == "oci" &&
        FollowOciConfig(file, settings_.config.value_or(DataFolder()), product.document)) {
      ancestors = {{"its config.json", product.document}};
    }
    const Json document = LoadPatch(file, driver, product.document);
    CheckEndpoints(file, document);
    if (document.contains("engine") && document["engine"].is_string()) {
      CheckEngineName(file, document["engine"]);
    }
    product.document.merge_patch(document);
    // A null under `env` stays, since it also takes the variable out of the caller's environment.
    if (document.value("env", Json()).is_object()) product.document["env"].update(document["env"]);
  }

  void CheckEngineName(const fs::path& file, const std::string& engine) {
    if (!engines_) engines_ = EnginesWithEvidence(settings_);
    if (const auto meant = EngineMeantBy(engine, *engines_)) {
      Fail(
          "{0}: engine: there is no evidence on '{1}', so its advisories would go unchecked; did "
          "you mean '{2}'? "
          "If it is another engine, declare it in evidence/advisories/{1}.yaml",
          LocateKey(file, "engine"), engine, *meant);
    }
  }

  void CheckComplete(const fs::path& file, const Product& product) {
    Strings needed = SchemaFor(product.driver()).value("required", Strings());
    needed.insert(needed.end(), {"class", "engine"});
    for (const std::string& key : needed) {
      if (!product.document.contains(key)) {
        Fail("{}: the key '{}' is missing", LocateKey(file, key), key);
      }
    }
  }

  const Settings& settings_;
  std::map<std::string, fs::path> shipped_;
  std::map<std::string, fs::path> own_;
  std::map<std::string, fs::path> files_;
  Strings ids_;
  std::optional<Strings> engines_;
  Json common_schema_ = CommonSchema();
  std::map<std::string, Json> schemas_;
};

}  // namespace

std::chrono::seconds Product::boot_timeout() const {
  return std::chrono::seconds(document.value("/timeouts/boot"_json_pointer, 60));
}

std::chrono::seconds Product::exec_timeout() const {
  return std::chrono::seconds(document.value("/timeouts/exec"_json_pointer, 15));
}

Product Product::Patched(const Json& patch) const {
  Product patched = *this;
  patched.document.merge_patch(patch);
  return patched;
}

bool IsProductId(const std::string& id) {
  return !id.empty() && id.size() <= kLongestProductId &&
         std::isalnum(static_cast<unsigned char>(id.front())) != 0 &&
         std::all_of(id.begin(), id.end(),
                     [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
}

std::vector<Product> LoadProducts(const Settings& settings) {
  return ProductLoader(settings).LoadAll();
}

std::optional<Product> LoadShippedProduct(const fs::path& file) {
  if (file.parent_path() != DataFolder() / "products") return std::nullopt;
  return ProductLoader(Settings()).Load(file.stem(), file);
}

bool TakesShippedData(const Product& product, const std::string& id) {
  // Under these ids, an operator's file has always kept the shipped baseline, and may rely on it.
  static const Strings first_shipped = {
      "arrakis",     "bubblewrap", "cloud-hypervisor", "daytona",           "docker",       "e2b",
      "firecracker", "gvisor",     "microsandbox",     "privileged-docker", "qemu-microvm", "runc"};
  const auto is_own = [&](const fs::path& file) {
    return file.stem() == id && file.parent_path() != DataFolder() / "products";
  };
  return Contains(first_shipped, id) || std::ranges::none_of(product.files, is_own) ||
         Contains(product.files, (DataFolder() / "products" / (id + ".yaml")).string());
}

Json ProductSchema() {
  Json schema = WithAdditions(CommonSchema());
  for (const std::string driver : Json(schema["properties"]["driver"]["enum"])) {
    Json own = LoadSchema("drivers/" + driver);
    schema["$defs"].update(own.value("$defs", Json::object()));
    own["$defs"] = schema["$defs"];
    own = WithAdditions(std::move(own));
    for (const auto& key : own.at("properties").items()) {
      Json& forms = schema["properties"][key.key()]["anyOf"];
      if (!Contains(forms, key.value())) forms.push_back(key.value());
    }
  }
  return schema;
}

const Product& FindProduct(const std::vector<Product>& products, std::string_view id) {
  Strings ids;
  for (const Product& product : products) {
    if (product.id == id) return product;
    ids.push_back(product.id);
  }
  Fail("unknown product '{}'; did you mean '{}'?", Printable(id, 60), Nearest(id, ids));
}

}  // namespace sm
