#include "checker/report/filters/nolint/NoLint.h"

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuptr::report {

/// clang-tidy's handler wants a live diagnostic, and ours come from workers or
/// the cache. So each is put back into a source manager that holds its file.
struct NoLint::Reader {
  Sources &Files;
  SourceManagerForFile Environment{"empty", ""};
  llvm::StringMap<FileID> Loaded;
  tidy::NoLintDirectiveHandler Handler;
  SmallVector<tooling::Diagnostic, 0> Unmatched;

  FileID load(StringRef Path, StringRef Text) {
    SourceManager &SM = Environment.get();
    FileID &Id = Loaded[Path];
    if (Id.isInvalid()) {
      FileEntryRef File =
          SM.getFileManager().getVirtualFileRef(Path, Text.size(), 0);
      SM.overrideFileContents(File, llvm::MemoryBuffer::getMemBuffer(Text));
      Id = SM.createFileID(File, SourceLocation(), SrcMgr::C_User);
    }
    return Id;
  }
};

NoLint::NoLint(Sources &Files) : Comments(new Reader{Files}) {}
NoLint::~NoLint() = default;

bool NoLint::covers(const Location &Where, StringRef Rule) {
  if (Where.File.empty())
    return false;
  StringRef Text = Comments->Files.text(Where.File);
  if (Where.Offset >= Text.size() || !Text.contains("NOLINT"))
    return false;
  SourceManager &SM = Comments->Environment.get();
  SourceLocation Loc =
      SM.getComposedLoc(Comments->load(Where.File, Text), Where.Offset);
  DiagnosticStorage NoArguments;
  return Comments->Handler.shouldSuppress(
      DiagnosticsEngine::Warning,
      Diagnostic(&SM.getDiagnostics(), Loc, 0, NoArguments, ""), Rule,
      Comments->Unmatched, /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
}

bool NoLint::suppresses(const Finding &F) {
  auto Covers = [&](const Location &Where) { return covers(Where, F.Rule); };
  return Covers(F.Where) || Covers(F.Spelled) || Covers(F.Inside.Where) ||
         llvm::any_of(F.MacroUses, Covers);
}

std::vector<std::string> NoLint::complaints() const {
  std::vector<std::string> Result;
  for (const tooling::Diagnostic &D : Comments->Unmatched) {
    const tooling::DiagnosticMessage &M = D.Message;
    StringRef Before =
        Comments->Files.text(M.FilePath).take_front(M.FileOffset);
    Result.push_back(llvm::formatv("{0}:{1}: {2}",
                                   Comments->Files.displayName(M.FilePath),
                                   Before.count('\n') + 1, M.Message));
  }
  return Result;
}

} // namespace cuptr::report
