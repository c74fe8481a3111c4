#include "checker/report/Sources.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::report {

StringRef Sources::text(StringRef Path) {
  auto [It, IsNew] = Texts.try_emplace(Path);
  if (IsNew)
    It->second = Read(Path);
  return It->second;
}

StringRef Sources::text(const Location &Where) {
  return text(Where.File).substr(Where.Offset, Where.Length);
}

StringRef Sources::line(const Location &Where) {
  if (Where.Column == 0 || Where.Column - 1 > Where.Offset)
    return {};
  return text(Where.File)
      .substr(Where.Offset - (Where.Column - 1))
      .take_until([](char C) { return C == '\n' || C == '\r'; });
}

StringRef Sources::displayName(StringRef Path) const {
  return relativeTo(Path, WorkingDir);
}

StringRef relativeTo(StringRef Path, StringRef Folder) {
  StringRef Rest = Path;
  return Rest.consume_front(Folder.rtrim('/')) && Rest.consume_front("/")
             ? Rest
             : Path;
}

std::string pathFromRoot(StringRef Path, StringRef Root) {
  std::string Up;
  for (; !Root.empty() && relativeTo(Path, Root) == Path;
       Root = sys::path::parent_path(Root))
    Up += "../";
  return Up + relativeTo(Path, Root).str();
}

} // namespace cuptr::report
