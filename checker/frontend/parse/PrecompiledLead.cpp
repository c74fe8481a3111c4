#include "checker/frontend/parse/PrecompiledLead.h"

#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/frontend/parse/LeadNotes.h"
#include "checker/frontend/parse/LeadWriter.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;

namespace cuptr::frontend {

/// A lead is stored for the third file that has it, if it is this much heavier
/// than the next that is stored. Writing it costs about half a parse.
constexpr unsigned SharingFiles = 3;
constexpr size_t WorthwhileWeight = 48 << 10;

static LeadNotes notesOf(const StoredPch &Pch) {
  LeadNotes Notes;
  wire::decode(Pch.Notes, Notes);
  return Notes;
}

/// Whether the unit's own parse would read just what Pch holds.
static bool fits(const StoredPch &Pch, const Lead &Wanted,
                 SourceFileSystem &Files) {
  if (Pch.Bytes.empty() || llvm::any_of(Wanted.Macros, [&](StringRef Name) {
        return Pch.mentions(Name);
      }))
    return false;
  llvm::StringMap<std::string> Digests;
  for (LeadNotes::Digest &Next : notesOf(Pch).Digests)
    Digests[Next.Path] = std::move(Next.Bytes);
  llvm::SmallPtrSet<const std::string *, 4> Open;
  for (const std::string &Path : Wanted.Includers)
    Open.insert(Files.text(Path));
  return llvm::all_of(Pch.Inputs, [&](StringRef Path) {
    const bool IsOpen = Open.contains(Files.text(Path));
    const auto Present = Files.digests().find(Path.str());
    return !IsOpen &&
           Digests.lookup(Path) ==
               (Present == Files.digests().end() ? "" : Present->second);
  });
}

std::optional<PrecompiledLead>
PrecompiledLead::choose(ArrayRef<Lead> Leads, CompilerInvocation &Invocation,
                        const Attempt &For, const UnitContext &Unit,
                        SourceFileSystem &Files) {
  PreprocessorOptions &Layers = Invocation.getPreprocessorOpts();
  if (Leads.empty() || !Layers.Includes.empty())
    return std::nullopt;
  std::string Common =
      Unit.Clang.keyOf(Invocation) +
      wire::encode(For.Goal.value_or(Part::Whole), Unit.Options.BuildId);
  for (const auto &[Name, Numbers] :
       compilerMacros(Unit.Flags, Unit.Options.CudaPath,
                      Unit.Clang.libraryDirs(), For.Side))
    Common += wire::encode(
        Name, std::vector<unsigned>(Numbers.begin(), Numbers.end()));

  const Lead *Popular = nullptr;
  std::optional<PrecompiledLead> Chosen;
  for (const Lead &Next : reverse(Leads)) {
    const std::string Key = Common + Next.text();
    if (Next.Weight < WorthwhileWeight)
      break;
    if (const StoredPch *Pch = Unit.Clang.load(Key)) {
      if (!fits(*Pch, Next, Files))
        continue;
      Chosen = PrecompiledLead(Next, *Pch);
      break;
    }
    if (For.Goal && Unit.Options.Tallies->Sightings.add(Key) >= SharingFiles &&
        !Popular)
      Popular = &Next;
  }
  if (Popular &&
      (!Chosen || Popular->Weight >= Chosen->Of->Weight + WorthwhileWeight))
    if (const StoredPch *Pch = Unit.Clang.load(
            Common + Popular->text(),
            [&] { return precompileLead(*Popular, Invocation, For, Unit); });
        Pch && fits(*Pch, *Popular, Files))
      Chosen = PrecompiledLead(*Popular, *Pch);
  if (Chosen) {
    Layers.ImplicitPCHInclude = Unit.Clang.mount(*Chosen->Pch);
    Layers.Macros.clear();
    Unit.Clang.mount(Chosen->Of->text());
  }
  return Chosen;
}

/// Keeps Clang out of the lead's headers where the file includes them, whether
/// or not they have guards.
class PrecompiledLead::Skipper : public PPCallbacks {
public:
  struct Logged {
    FileID Id;
    LeadNotes::File Notes;
  };

  Skipper(Preprocessor &PP, PrecompiledLead &Owner, Attempt &Into,
          std::deque<Logged> Files)
      : PP(PP), Owner(Owner), Into(Into), Files(std::move(Files)) {
    closeNext();
  }

  void FileSkipped(const FileEntryRef &File, const Token &Name,
                   SrcMgr::CharacteristicKind) override {
    if (!Closed || *Closed != File)
      return;
    PP.getHeaderSearchInfo().getFileInfo(File).isPragmaOnce = WasOnce;
    Into.Facts->LeadIncludes.push_back(Name.getLocation());
    ++Owner.Passed;
    for (; !Files.empty() && Files.front().Notes.Line <= Owner.Passed;
         Files.pop_front())
      Into.Conditionals[Files.front().Id] =
          std::move(Files.front().Notes.Conditionals);
    closeNext();
  }

private:
  void closeNext() {
    Closed = Owner.wasPassed() ? std::nullopt
                               : PP.getFileManager().getOptionalFileRef(
                                     Owner.Of->Includes[Owner.Passed].Path);
    if (!Closed)
      return;
    HeaderFileInfo &Header = PP.getHeaderSearchInfo().getFileInfo(*Closed);
    WasOnce = Header.isPragmaOnce;
    Header.isPragmaOnce = true;
  }

  Preprocessor &PP;
  PrecompiledLead &Owner;
  Attempt &Into;
  std::deque<Logged> Files;
  OptionalFileEntryRef Closed;
  bool WasOnce = false;
};

void PrecompiledLead::restore(CompilerInstance &CI, Attempt &Into) {
  ASTReader &Reader = *CI.getASTReader();
  serialization::ModuleFile &Top = Reader.getModuleManager().getPrimaryModule();
  auto Located = [&](uint64_t Encoded) {
    return Reader.TranslateSourceLocation(
        Top, SourceLocation::getFromRawEncoding(Encoded));
  };
  auto Declared = [&](uint64_t Id) {
    return Reader.GetLocalDecl(Top, LocalDeclID::get(Reader, Top, Id));
  };
  LeadNotes Notes = notesOf(*Pch);
  Into.Macros->insert_range(Notes.ArchMacros);
  if (!Into.Goal)
    return CI.getPreprocessor().addPPCallbacks(std::make_unique<Skipper>(
        CI.getPreprocessor(), *this, Into, std::deque<Skipper::Logged>()));
  Into.Postponed.takeOver(Reader, CI.getSema());
  ParseFacts &Facts = *Into.Facts;
  append_range(Facts.ArchDependent,
               llvm::map_range(Notes.ArchDependent, Located));
  append_range(Facts.ArchBranches,
               llvm::map_range(Notes.ArchBranches, Located));
  append_range(Facts.Offloads, llvm::map_range(Notes.Offloads, Located));
  append_range(Facts.Skipped, llvm::map_range(Notes.Skipped, Located));
  append_range(Facts.Precompiled,
               llvm::map_range(Notes.Declarations, Declared));
  Facts.LeadFile = Top.OriginalSourceFileID;
  for (const uint64_t Id : Notes.Classes)
    Into.Classes.push_back(cast<CXXRecordDecl>(Declared(Id)));
  std::deque<Skipper::Logged> Files;
  for (LeadNotes::File &Next : Notes.Files)
    Files.push_back({CI.getSourceManager().getFileID(Located(Next.Start)),
                     std::move(Next)});
  CI.getPreprocessor().addPPCallbacks(std::make_unique<Skipper>(
      CI.getPreprocessor(), *this, Into, std::move(Files)));
}

} // namespace cuptr::frontend
