#include "checker/support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include <cstdint>
#include <iconv.h>
#include <optional>

using namespace llvm;

namespace cuptr {

static constexpr StringLiteral Utf8Mark = "\xEF\xBB\xBF";

static std::optional<std::string> convert(StringRef Bytes, const char *From,
                                          const char *To = "UTF-8") {
  iconv_t Converter = iconv_open(To, From);
  if (reinterpret_cast<intptr_t>(Converter) == -1)
    return std::nullopt;
  std::string Input = Bytes.str();
  std::string Text(4 * Bytes.size(), '\0');
  char *In = Input.data();
  char *Out = Text.data();
  size_t InLeft = Input.size();
  size_t OutLeft = Text.size();
  iconv(Converter, &In, &InLeft, &Out, &OutLeft);
  iconv_close(Converter);
  if (InLeft != 0)
    return std::nullopt;
  Text.resize(Text.size() - OutLeft);
  return Text;
}

/// The encoding that a byte order mark, or the zeros of ASCII text, announce.
static const char *wideEncoding(StringRef Bytes) {
  if (Bytes.starts_with({"\xFF\xFE\0\0", 4}) ||
      Bytes.starts_with({"\0\0\xFE\xFF", 4}))
    return "UTF-32";
  if (Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF"))
    return "UTF-16";
  if (Bytes.size() < 4 || (Bytes[0] == 0) == (Bytes[1] == 0))
    return nullptr;
  if (Bytes[1] == 0)
    return Bytes[3] == 0 ? "UTF-16LE" : nullptr;
  return Bytes[2] == 0 ? "UTF-16BE" : nullptr;
}

/// The double-byte encodings must be told from Latin-1, because a character's
/// second byte may be a backslash that would join two lines.
static std::string decodeLegacy(StringRef Bytes) {
  // Most Japanese text is valid GBK as well, but Chinese text has no kana.
  std::optional<std::string> Japanese = convert(Bytes, "CP932");
  if (Japanese && (StringRef(*Japanese).contains("\xE3\x81") ||
                   StringRef(*Japanese).contains("\xE3\x83")))
    return *Japanese;
  if (std::optional<std::string> Chinese = convert(Bytes, "GB18030"))
    return *Chinese;
  if (Japanese)
    return *Japanese;
  std::optional<std::string> Western = convert(Bytes, "ISO-8859-1");
  return Western ? *Western : json::fixUTF8(Bytes);
}

bool isPlainUtf8(StringRef Bytes) {
  return !Bytes.starts_with(Utf8Mark) && !Bytes.contains('\0') &&
         json::isUTF8(Bytes);
}

Expected<std::string> decodeText(StringRef Bytes) {
  std::optional<std::string> Wide;
  if (const char *Encoding = wideEncoding(Bytes)) {
    Wide = convert(Bytes, Encoding);
    if (!Wide)
      return createStringError(Twine("not valid ") + Encoding + " text");
    Bytes = *Wide;
  }
  Bytes.consume_front(Utf8Mark);
  Bytes = Bytes.rtrim('\0');
  if (Bytes.contains('\0'))
    return createStringError("binary data, not text");
  return json::isUTF8(Bytes) ? Bytes.str() : decodeLegacy(Bytes);
}

Expected<std::string> encodeLike(StringRef Original, StringRef Text) {
  Expected<std::string> Old = decodeText(Original);
  if (!Old)
    return Old;
  for (const char *Encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                               "UTF-32BE", "CP932", "GB18030", "ISO-8859-1"})
    for (StringRef Mark : {StringRef(), StringRef(Utf8Mark)}) {
      auto Before = convert((Mark + *Old).str(), "UTF-8", Encoding);
      StringRef Padding = Original;
      if (!Before || !Padding.consume_front(*Before) ||
          !Padding.ltrim('\0').empty())
        continue;
      if (auto After = convert((Mark + Text).str(), "UTF-8", Encoding))
        return *After + Padding.str();
    }
  return createStringError("cannot be written back in its own encoding");
}

Expected<std::unique_ptr<MemoryBuffer>> readBytes(const Twine &Path) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    return errorCodeToError(Failure);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("not a regular file");
  // Not mapped, since a mapping would change when the file is saved.
  return errorOrToExpected(MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
      /*IsVolatile=*/true));
}

Expected<std::string> readText(const Twine &Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readBytes(Path);
  if (!Buffer)
    return Buffer.takeError();
  return decodeText((*Buffer)->getBuffer());
}

} // namespace cuptr
