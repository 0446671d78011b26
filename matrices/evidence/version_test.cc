#include "matrices/evidence/version.h"

#include <gmock/gmock.h>

#include "matrices/support/text.h"

namespace sm {
namespace {

void ExpectAscending(const Strings& texts) {
  for (size_t i = 1; i < texts.size(); ++i) {
    EXPECT_TRUE(ParseVersion(texts[i - 1]).value() < ParseVersion(texts[i]).value())
        << texts[i - 1] << " < " << texts[i];
  }
}

TEST(VersionTest, CandidatesComeBeforeTheirRelease) {
  ExpectAscending({"1.0.0-dev", "1.0.0-beta.2", "1.0.0-rc3", "1.0.0-rc8",
                   "1.0.0-rc8.0.20190930145003-cad42f6e0932", "1.0.0-rc9", "1.0.0-rc93", "v1.0.0",
                   "1.0.1-0.20210701000000-aaaaaaaaaaaa", "1.0.1", "1.2.0-rc-1", "1.2.0-rc.3",
                   "1.9", "1.10"});
}

TEST(VersionTest, DatedReleasesOrderInEverySpelling) {
  ExpectAscending({"0.0~20221219.0-2+b3", "release-20231130.0", "0.0.0-20231130223849-479d60c2258b",
                   "20240325.0", "Release 20241028.0", "release-20241028.1"});
}

TEST(VersionTest, PackagesAndForksEqualTheirUpstream) {
  for (const auto& [build, upstream] :
       {std::pair("1.1.5+ds1-1+deb12u1", "1.1.5"), std::pair("1:7.2+dfsg-7", "7.2.0"),
        std::pair("1.0.0~rc93+ds1-5", "1.0.0-rc93"), std::pair("0.12.0-1~deb12u1", "0.12"),
        std::pair("1.3.0+really1.1.15-1", "1.1.15"), std::pair("v1.12.1_210cbac", "1.12.1"),
        std::pair("1.1.11-1.amzn2023.0.1", "1.1.11"), std::pair("v44.0-12-gabcdef", "44.0.0")}) {
    EXPECT_TRUE(ParseVersion(build).value() == ParseVersion(upstream).value()) << build;
    EXPECT_FALSE(ParseRelease(build)) << build;
  }
}

TEST(VersionTest, CommitsAndWordsAreNoVersions) {
  for (const char* text : {"", "n/a", "VERSION_MISSING", "6a112c60a257", "0b983ff8", "msb-0.6.18",
                           "1.0-\x1b[2J", "99999999999999999999999.1"}) {
    EXPECT_FALSE(ParseVersion(text)) << text;
  }
}

TEST(RangeTest, ReadsWhatRecordsWrite) {
  for (const auto& [text, normal] :
       {std::pair(">=v1.0.0-rc93, < 1.1.12", ">=v1.0.0-rc93 <1.1.12"),
        std::pair("<= 1.2.7, < 1.2.8", "<1.2.8"), std::pair("1.15.0", "=1.15.0"),
        std::pair("Release 20241028.0", "=20241028.0"), std::pair("*", "*")}) {
    EXPECT_EQ(FormatRange(ParseRange(text).value()), normal);
  }
}

TEST(RangeTest, RefusesWhatItCannotBeSureOf) {
  for (const char* text : {"", "<", "before 1.2", "1.2.x", "1.0 - 1.2", "1.1, 1.2", ">=2 <1",
                           ">=1 <1", ">=1 <2, >=3 <4", "<6a112c60", "<1.1.5+ds1-1", "=>1"}) {
    EXPECT_FALSE(ParseRange(text)) << text;
  }
}

}  // namespace
}  // namespace sm
