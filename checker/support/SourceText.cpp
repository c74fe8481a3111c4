#include "checker/support/SourceText.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuptr {

static constexpr StringLiteral Utf8Mark = "\xEF\xBB\xBF";

static bool isUtf16(StringRef Bytes) {
  return hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()});
}

Expected<std::string> decodeText(StringRef Bytes) {
  std::string Converted;
  if (isUtf16(Bytes)) {
    if (!convertUTF16ToUTF8String(ArrayRef(Bytes.data(), Bytes.size()),
                                  Converted))
      return createStringError("not valid UTF-16 text");
    Bytes = Converted;
  } else {
    Bytes.consume_front(Utf8Mark);
  }
  Bytes = Bytes.rtrim('\0');
  if (Bytes.contains('\0'))
    return createStringError(
        "binary data, UTF-32, or UTF-16 without a byte order mark");
  return Bytes.str();
}

/// Text with Original's byte order mark and in its encoding.
static std::optional<std::string> encode(StringRef Original, StringRef Text) {
  if (!isUtf16(Original))
    return ((Original.starts_with(Utf8Mark) ? Utf8Mark.str() : "") + Text)
        .str();
  SmallVector<UTF16> Units;
  if (!convertUTF8ToUTF16String(Text, Units))
    return std::nullopt;
  std::string Bytes = Original.take_front(sizeof(UTF16)).str();
  const endianness Order =
      Original.starts_with("\xFF") ? endianness::little : endianness::big;
  for (const UTF16 Unit : Units) {
    Bytes.append(sizeof(Unit), '\0');
    support::endian::write16(&Bytes[Bytes.size() - sizeof(Unit)], Unit, Order);
  }
  return Bytes;
}

Expected<std::string> encodeLike(StringRef Original, StringRef Text) {
  Expected<std::string> Old = decodeText(Original);
  if (!Old)
    return Old;
  const std::optional<std::string> Before = encode(Original, *Old);
  const std::optional<std::string> After = encode(Original, Text);
  StringRef Padding = Original;
  if (!Before || !After || !Padding.consume_front(*Before))
    return createStringError("cannot be written back in its own encoding");
  return *After + Padding.str();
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
