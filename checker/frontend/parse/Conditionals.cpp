#include "checker/frontend/parse/Conditionals.h"

#include "checker/frontend/headers/EmbeddedHeaders.h"
#include "checker/frontend/parse/ConditionCallbacks.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class ConditionalLogger : public ConditionCallbacks {
public:
  ConditionalLogger(const SourceManager &SM, ConditionalLog &Log)
      : SM(SM), Log(Log) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind) &&
        isOnDisk(File))
      Log.try_emplace(File);
  }

  void Endif(SourceLocation Loc, SourceLocation) override {
    if (!isLogged(Loc) || Open.empty())
      return;
    Open.back().Whole.End = SM.getFileOffset(Loc);
    Log[SM.getFileID(Loc)].push_back(Open.pop_back_val());
    LastEndif = Loc;
  }

  /// Comes after the callback of the directive at End.
  void SourceRangeSkipped(SourceRange Range, SourceLocation End) override {
    if (!isLogged(End) || (End != LastEndif && Open.empty()))
      return;
    Conditional &Owner =
        End == LastEndif ? Log[SM.getFileID(End)].back() : Open.back();
    Owner.Skipped.push_back(
        {SM.getFileOffset(Range.getBegin()), SM.getFileOffset(End)});
  }

private:
  bool isOnDisk(FileID File) const {
    OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
    return Entry && !Entry->getName().starts_with(VirtualRoot);
  }

  bool isLogged(SourceLocation Loc) const {
    return Log.contains(SM.getFileID(Loc));
  }

  void open(SourceLocation Loc) override {
    if (isLogged(Loc))
      Open.push_back({.Whole = {SM.getFileOffset(Loc)}});
    test(Loc);
  }

  void test(SourceLocation Loc) override {
    if (isLogged(Loc) && !Open.empty())
      Open.back().Tests.push_back(SM.getFileOffset(Loc));
  }

  const SourceManager &SM;
  ConditionalLog &Log;
  SmallVector<Conditional, 8> Open;
  SourceLocation LastEndif;
};

} // namespace

std::unique_ptr<PPCallbacks> logConditionals(const SourceManager &SM,
                                             ConditionalLog &Log) {
  return std::make_unique<ConditionalLogger>(SM, Log);
}

} // namespace cuptr::frontend
