#include "checker/tools/tidy/PreambleFacts.h"

#include "checker/frontend/lower/Lower.h"

#include "clang/Lex/Preprocessor.h"
#include <mutex>

using namespace clang;

namespace cuptr::tools {
namespace {

/// Offsets by file, which mean the same in every parse.
using Places = llvm::StringMap<std::vector<unsigned>>;

struct SavedFacts {
  Places Errors, ArchDependent, ArchBranches, Offloads, Skipped;
  frontend::ArchMacros Macros;
};

std::mutex Lock;
llvm::StringMap<SavedFacts> ByMainFile;

} // namespace

static StringRef mainFile(const SourceManager &SM) {
  return SM.getFilename(SM.getLocForStartOfFile(SM.getMainFileID()));
}

static Places save(ArrayRef<SourceLocation> Locations,
                   const SourceManager &SM) {
  Places Saved;
  for (SourceLocation Loc : Locations) {
    auto [Id, Offset] = SM.getDecomposedExpansionLoc(Loc);
    OptionalFileEntryRef File = SM.getFileEntryRefForID(Id);
    if (File && Id != SM.getMainFileID())
      Saved[File->getName()].push_back(Offset);
  }
  return Saved;
}

static void restore(const Places &Saved, const SourceManager &SM,
                    std::vector<SourceLocation> &Locations) {
  for (const auto &[Path, Offsets] : Saved) {
    OptionalFileEntryRef File = SM.getFileManager().getOptionalFileRef(Path);
    if (FileID Id = File ? SM.translateFile(*File) : FileID(); Id.isValid())
      for (unsigned Offset : Offsets)
        Locations.push_back(SM.getComposedLoc(Id, Offset));
  }
}

PreambleRecorder::PreambleRecorder(Preprocessor &PP)
    : PP(PP), Macros(std::make_shared<frontend::ArchMacros>()),
      Facts(frontend::collectFacts(PP, Macros)) {}

void PreambleRecorder::publish() const {
  const SourceManager &SM = PP.getSourceManager();
  SavedFacts Saved{
      save(Facts->Errors, SM),       save(Facts->ArchDependent, SM),
      save(Facts->ArchBranches, SM), save(Facts->Offloads, SM),
      save(Facts->Skipped, SM),      *Macros};
  std::scoped_lock Held(Lock);
  ByMainFile[mainFile(SM)] = std::move(Saved);
}

std::shared_ptr<const frontend::ParseFacts>
collectFactsAfterPreamble(Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  SavedFacts Saved = [&] {
    std::scoped_lock Held(Lock);
    return ByMainFile.lookup(mainFile(SM));
  }();
  std::shared_ptr<frontend::ParseFacts> Facts = frontend::collectFacts(
      PP, std::make_shared<frontend::ArchMacros>(std::move(Saved.Macros)));
  restore(Saved.Errors, SM, Facts->Errors);
  restore(Saved.ArchDependent, SM, Facts->ArchDependent);
  restore(Saved.ArchBranches, SM, Facts->ArchBranches);
  restore(Saved.Offloads, SM, Facts->Offloads);
  restore(Saved.Skipped, SM, Facts->Skipped);
  return Facts;
}

} // namespace cuptr::tools
