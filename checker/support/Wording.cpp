#include "checker/support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cuptr {

std::string printable(StringRef Text) {
  std::string Result;
  for (const UTF8 *At = Text.bytes_begin(); At != Text.bytes_end();) {
    const UTF8 *Next = At;
    UTF32 Code = 0;
    if (convertUTF8Sequence(&Next, Text.bytes_end(), &Code, strictConversion) !=
        conversionOK) {
      Result += "<" + utohexstr(*At++) + ">";
      continue;
    }
    if (sys::unicode::isPrintable(Code))
      Result.append(At, Next);
    else
      Result += "<U+" + utohexstr(Code, false, Code > 0xFFFF ? 6 : 4) + ">";
    At = Next;
  }
  return Result;
}

std::string lineStart(StringRef Path) {
  return (Path.ltrim().starts_with("::") ? "./" : "") + printable(Path);
}

std::string utf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string shellWord(StringRef Text) {
  auto IsPlain = [](char C) {
    return isAlnum(C) || StringRef("-_./=,:+@%").contains(C);
  };
  if (!Text.empty() && all_of(Text, IsPlain))
    return Text.str();
  return "'" + join(split(Text, '\''), "'\\''") + "'";
}

std::string uriPath(StringRef Path) {
  std::string Uri;
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += '%' + toHex(StringRef(&C, 1));
  return Uri;
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace cuptr
