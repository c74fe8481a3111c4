#include "checker/support/SourceText.h"

#include "checker/frontend/headers/AmbiguousComment.h"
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

TEST(SourceText, Utf16WithAMark) {
  EXPECT_EQ(decoded("\xFF\xFEx\0\xE9\0"s), "xé");
  EXPECT_EQ(decoded("\xFE\xFF\0x\0\xE9"s), "xé");
}

TEST(SourceText, OtherBytesStay) {
  EXPECT_EQ(decoded("/* caf\xE9 \xD6\xD0 */"), "/* caf\xE9 \xD6\xD0 */");
}

TEST(SourceText, IsWrittenBackAsItWasSaved) {
  EXPECT_EQ(cantFail(encodeLike("\xEF\xBB\xBFx\0"s, "y")), "\xEF\xBB\xBFy\0"s);
  EXPECT_EQ(cantFail(encodeLike("\xFF\xFEx\0"s, "é")), "\xFF\xFE\xE9\0"s);
  EXPECT_EQ(cantFail(encodeLike("\xFE\xFF\0x"s, "é")), "\xFE\xFF\0\xE9"s);
  EXPECT_EQ(cantFail(encodeLike("x\xE9", "y\xE9")), "y\xE9");
}

TEST(SourceText, OnlyALineCommentsLastByteIsAmbiguous) {
  EXPECT_EQ(findAmbiguousComment("x; // \x95\x5C\r\ny;"), 7U);
  for (const char *Text :
       {"// \x95\x5C.\n", "/* \x95\x5C\n*/", "// \xE9 \\\n", "\"// \xE9\\\n\""})
    EXPECT_EQ(findAmbiguousComment(Text), std::nullopt) << Text;
}

TEST(SourceText, WhatIsNotText) {
  for (const std::string &Bytes :
       {"\177ELF\2\1\0\0x"s, "x\0y\0"s, "\xFF\xFE\0\0x\0\0\0"s})
    EXPECT_EQ(decoded(Bytes), "error: binary data, UTF-32, or UTF-16 without a "
                              "byte order mark");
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
