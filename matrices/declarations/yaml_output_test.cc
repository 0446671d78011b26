#include "matrices/declarations/yaml_output.h"

#include <gmock/gmock.h>

#include "matrices/declarations/list_additions.h"
#include "matrices/declarations/yaml.h"
#include "matrices/testing/helpers.h"

namespace sm {
namespace {

Json ReadBack(const std::string& text) {
  const TempFolder folder;
  return LoadYaml(folder.Write("written.yaml", text), Json::object());
}

TEST(YamlOutputTest, AnyTextAndNumberComesBackAsItWas) {
  const Strings awkward = {"",
                           "yes",
                           "null",
                           "1.10",
                           "0666",
                           "-",
                           "--",
                           "a: b",
                           "#x",
                           "*",
                           "{probe}",
                           "it's \"so\"",
                           "two\nlines\n",
                           " lead\n",
                           "gap\n\nhere\n",
                           "tab\t\n",
                           "é"};
  Json document = {{"list", awkward}, {"mask", UINT64_MAX - 1}, {"none", Json::array()}};
  for (const std::string& text : awkward) {
    document["deep"]["key " + std::to_string(document["deep"].size())] = text;
    document["rules"].push_back({{"text", text}, {"names", Strings(30, "a_long_name")}});
  }
  for (const size_t columns : {20, 80, 1000}) {
    EXPECT_EQ(ReadBack(FormatYaml(document, columns)), document) << columns;
    EXPECT_EQ(Json::parse(FormatWrappedJson(document, columns)), document) << columns;
  }
}

TEST(YamlOutputTest, AnOptionStaysWithItsValues) {
  EXPECT_EQ(
      FormatYaml({{"run", Split("bwrap --unshare-all --bind /srv/project /work --dev /dev")}}, 40),
      "run: [bwrap, --unshare-all,\n  --bind, /srv/project, /work,\n  --dev, /dev]\n");
}

TEST(PatchBetweenTest, AListThatOnlyGrewIsAddedTo) {
  const Json base = R"({"a": {"grows": [1], "shrinks": [1, 2], "same": 1}, "gone": 1})"_json;
  const Json changed = R"({"a": {"grows": [1, 2], "shrinks": [2], "same": 1}, "new": [3]})"_json;
  const Json patch = PatchBetween(base, changed);
  EXPECT_EQ(patch, R"({"a": {"grows+": [2], "shrinks": [2]}, "gone": null, "new+": [3]})"_json);
  Json patched = base;
  patched.merge_patch(WithoutAdditions(patch, base));
  EXPECT_EQ(patched, changed);
}

}  // namespace
}  // namespace sm
