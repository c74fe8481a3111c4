#include "checker/frontend/IncludeRecovery.h"

#include "checker/frontend/ErrorLog.h"
#include "checker/frontend/HeaderFinder.h"
#include "checker/frontend/SourceFileSystem.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class IncludeRecovery : public PPCallbacks {
public:
  IncludeRecovery(Preprocessor &PP, HeaderFinder &Finder,
                  const SourceFileSystem &Files, std::vector<Problem> &Missing)
      : PP(PP), SM(PP.getSourceManager()), Finder(Finder), Files(Files),
        Missing(Missing) {}

  /// Clang's own error would be fatal, and end all template instantiation.
  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation HashLoc, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      return;
    StringRef Includer = SM.getFilename(HashLoc);
    if (Includer.empty()) // A forced include.
      Includer = SM.getFileEntryRefForID(SM.getMainFileID())->getName();
    std::optional<HeaderFinder::Header> Guess = Finder.guess(Name, Includer);
    if (Guess)
      File = PP.getFileManager().getOptionalFileRef(Guess->Path);

    StringRef Unreadable = Files.whyHidden(Guess ? Guess->Path : Name);
    if (!File && Unreadable.empty())
      report(HashLoc, Name, "not found",
             "add its folder with -I, or install or generate it");
    else if (!File)
      report(HashLoc, Name, "cannot be read: " + Unreadable);
    else if (Runaway || depthOf(HashLoc) > MaxDepth) {
      Runaway = true;
      report(HashLoc, Name, "is nested too deeply");
    } else
      enter(*File, HashLoc, Guess->IsSystem || SM.isInSystemHeader(HashLoc));
  }

private:
  static constexpr unsigned MaxDepth = 100;

  unsigned depthOf(SourceLocation Loc) const {
    unsigned Depth = 0;
    for (; Loc.isValid(); Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
      ++Depth;
    return Depth;
  }

  void enter(FileEntryRef File, SourceLocation HashLoc, bool IsSystem) {
    bool IsFirstInclude = false;
    if (PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
            PP, File, /*isImport=*/false, /*ModulesEnabled=*/false, nullptr,
            IsFirstInclude))
      PP.EnterSourceFile(
          SM.createFileID(File, HashLoc,
                          IsSystem ? SrcMgr::C_System : SrcMgr::C_User),
          nullptr, HashLoc, IsFirstInclude);
  }

  void report(SourceLocation Loc, StringRef Name, const Twine &What,
              StringRef Remedy = "") {
    std::string Cause = ("header '" + Name + "' " + What).str();
    if (llvm::none_of(Missing,
                      [&](const Problem &P) { return P.Cause == Cause; }))
      Missing.push_back({Cause, Remedy.str(), describePlace(SM, Loc)});
  }

  Preprocessor &PP;
  SourceManager &SM;
  HeaderFinder &Finder;
  const SourceFileSystem &Files;
  std::vector<Problem> &Missing;
  bool Runaway = false;
};

} // namespace

std::unique_ptr<PPCallbacks>
createIncludeRecovery(Preprocessor &PP, HeaderFinder &Finder,
                      const SourceFileSystem &Files,
                      std::vector<Problem> &Missing) {
  return std::make_unique<IncludeRecovery>(PP, Finder, Files, Missing);
}

} // namespace cuptr::frontend
