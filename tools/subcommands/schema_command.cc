// `sandbox-matrix schema`: the schemas that the loader checks against, for an editor.
#include <memory>

#include "matrices/declarations/product.h"
#include "matrices/declarations/yaml.h"
#include "matrices/support/error.h"
#include "matrices/support/files.h"
#include "matrices/support/install.h"
#include "tools/cli/subcommand.h"

namespace sm {
namespace {

Strings SchemaNames() {
  Strings names = {"product"};
  for (const std::string folder : {"", "evidence/"}) {
    for (const fs::path& file : ListFolder(DataFolder() / "schemas" / folder)) {
      if (file.extension() == ".json") names.push_back(folder + file.stem().string());
    }
  }
  return names;
}

int PrintSchema(const std::string& name) {
  const Strings names = SchemaNames();
  if (!Contains(names, name)) Fail("no schema '{}'; there are: {}", Printable(name), Join(names));
  Json schema = name == "product" ? ProductSchema() : LoadSchema(name);
  schema.emplace("$schema", "https://json-schema.org/draft/2020-12/schema");
  fmt::print("{}\n", DumpJson(schema, 2));
  return kExitFine;
}

const Subcommand kSchema("schema", "Print a file's JSON Schema, for an editor", [](Usage& usage) {
  auto name = std::make_shared<std::string>();
  usage.Option("name", *name, "product, baseline, qualification, results, evidence/advisories, ...")
      .Require("name")
      .Action([name] { return PrintSchema(*name); });
});

}  // namespace
}  // namespace sm
