#include "checker/support/SourceText.h"

#include "checker/frontend/headers/LaunchBrackets.h"

#include "gtest/gtest.h"

using namespace llvm;
using namespace std::string_literals;

namespace cuptr::frontend {
namespace {

std::string decoded(const std::string &Bytes) {
  Expected<std::string> Text = decodeText(Bytes);
  return Text ? *Text : "error: " + toString(Text.takeError());
}

std::string joined(std::string Text) {
  joinLaunchBrackets(Text);
  return Text;
}

TEST(SourceText, Utf8LosesOnlyItsMark) {
  EXPECT_EQ(decoded("é\r\n"), "é\r\n");
  EXPECT_EQ(decoded("\xEF\xBB\xBFx"), "x");
  EXPECT_EQ(decoded(""), "");
}

TEST(SourceText, WideEncodings) {
  EXPECT_EQ(decoded("\xFF\xFEx\0\xE9\0"s), "xé");
  EXPECT_EQ(decoded("\xFE\xFF\0x\0\xE9"s), "xé");
  EXPECT_EQ(decoded("x\0y\0"s), "xy");
  EXPECT_EQ(decoded("\0x\0y"s), "xy");
  EXPECT_EQ(decoded("\xFF\xFE\0\0x\0\0\0"s), "x");
}

TEST(SourceText, ASecondByteIsNeverABackslash) {
  EXPECT_EQ(decoded("// \x82\xCC\x95\x5C\nx"), "// の表\nx");
  EXPECT_EQ(decoded("// \xD6\xD0\xD5\x5C\nx"), "// 中誠\nx");
}

TEST(SourceText, Latin1) {
  EXPECT_EQ(decoded("/* caf\xE9 */ \\\n"), "/* café */ \\\n");
}

TEST(SourceText, WhatIsNotText) {
  EXPECT_EQ(decoded("\177ELF\2\1\0\0x"s), "error: binary data, not text");
  EXPECT_EQ(decoded("\xFF\xFEx\0y"s), "error: not valid UTF-16 text");
  EXPECT_EQ(toString(readText("/dev/zero").takeError()), "not a regular file");
}

TEST(LaunchBrackets, AreJoinedInPlace) {
  EXPECT_EQ(joined("f << <a, b >> > (x);"), "f <<< a, b >>>  (x);");
  EXPECT_EQ(joined("f< < <a, b> > >(x);"), "f<<<  a, b>>>  (x);");
  EXPECT_EQ(joined("f<<<(n >> 1), g<T>() >> >(x);"),
            "f<<<(n >> 1), g<T>() >>> (x);");
  EXPECT_EQ(joined("f <<\n<1, 1>>>();"), "f <<<\n1, 1>>>();");
}

TEST(LaunchBrackets, ABracketIsJoinedOnce) {
  EXPECT_EQ(joined("<<<\n<<<<<"), "<<<\n<<<<<");
}

TEST(LaunchBrackets, OtherBracketsStay) {
  for (const char *Text : {"friend S &operator<< <T>(S &, A<B<C<T> > >(x));",
                           "s = \"f << <1, 1>> >()\"; // f << <1, 1>> >()",
                           "f<<<1, 1>>>(); A<B<C<T>> >(x);"})
    EXPECT_EQ(joined(Text), Text);
}

} // namespace
} // namespace cuptr::frontend
