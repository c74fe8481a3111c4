#include "checker/scan/shard/Shard.h"

#include "checker/ir/Digests.h"
#include "checker/ir/Serialization.h"
#include "checker/scan/cache/BuildId.h"
#include "checker/scan/cache/FileStates.h"
#include "checker/scan/stages/Records.h"
#include "checker/support/Digest.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include <set>

using namespace llvm;

namespace cuptr::wire {

void fields(auto &IO, Is<report::PathGlob> auto &G) { IO(G.Pattern, G.Base); }
void fields(auto &IO, Is<report::SkippedFile> auto &F) { IO(F.Path, F.Cause); }
void fields(auto &IO, Is<scan::Scope> auto &S) {
  IO(S.Root, S.IsWholeProject, S.Skipped, S.Remarks);
}
void fields(auto &IO, Is<scan::Settings> auto &S) {
  IO(S.Analysis, S.Rules, S.RulesAsErrors, S.HeaderFilter,
     S.ExcludeHeaderFilter, S.Lists.Exclude, S.Lists.AllowPartial);
}
void fields(auto &IO, Is<scan::ShardOrigin> auto &O) {
  IO(O.Files, O.Flags, O.Settings, O.Toolkit, O.Contents);
}
void fields(auto &IO, Is<scan::ParsedUnit> auto &P) {
  IO(P.Job, P.Target, P.IsNamed, P.MayBeIncluded, P.MayBeProgram,
     P.IsIncludedHeader, P.Config, P.Record);
}

} // namespace cuptr::wire

namespace cuptr::scan {
namespace {

// A shard is this, the build's id, and a row of frames: the header, one for
// each unit, and one for each file's text.
constexpr StringLiteral Magic = "cuptr shard ";

struct Header {
  unsigned Index = 0, Count = 0;
  ShardOrigin Origin;
  Scope Covered;
  std::string WorkingDir;
  /// Of the files that this shard read.
  std::vector<FileDigest> Digests;
  size_t NumUnits = 0, NumTexts = 0;
};

void fields(auto &IO, wire::Is<Header> auto &H) {
  IO(H.Index, H.Count, H.Origin, H.Covered, H.WorkingDir, H.Digests, H.NumUnits,
     H.NumTexts);
}

struct OpenShard {
  StringRef Path;
  std::unique_ptr<MemoryBuffer> File;
  StringRef Rest;
  Header Head;

  Error error(const Twine &Cause) const {
    return createFileError(Path, createStringError(Cause));
  }
  Error readFrame(auto &...Values) {
    StringRef Digest, Bytes;
    if (wire::decodeNext(Rest, Digest, Bytes) && Digest == digest(Bytes) &&
        wire::decode(Bytes, Values...))
      return Error::success();
    return error("the shard is cut short or damaged");
  }
};

} // namespace

Expected<ShardId> ShardId::parse(StringRef Text) {
  auto [Index, Count] = Text.split('/');
  ShardId Id;
  if (Index.getAsInteger(10, Id.Index) || Count.getAsInteger(10, Id.Count) ||
      Id.Index < 1 || Id.Index > Id.Count)
    return createStringError("--shard: expected I/N with I from 1 to N, not '" +
                             Text + "'");
  return Id;
}

std::vector<PlannedUnit> shareOf(const Plan &P, ShardId Id) {
  // Neighbours cost about the same, so dealing in turn evens out the work.
  std::vector<PlannedUnit> Share;
  for (size_t I = Id.Index - 1; I < P.Units.size(); I += Id.Count)
    Share.push_back(P.Units[I]);
  return Share;
}

static void writeFrame(raw_ostream &OS, const auto &...Values) {
  std::string Bytes = wire::encode(Values...);
  OS << wire::encode(digest(Bytes), Bytes);
}

static Error changedMeanwhile(StringRef Path) {
  return createFileError(
      Path,
      createStringError("changed while the shard was made; make it again"));
}

Error writeShard(const Plan &P, ShardId Id, const ShardOrigin &Origin,
                 ArrayRef<ParsedUnit> Units, const Session &S,
                 raw_ostream &OS) {
  for (const auto &[Path, Digest] : Origin.Contents)
    if (auto It = S.Digests.find(joinPath(P.Root, Path));
        It != S.Digests.end() && It->second != Digest)
      return changedMeanwhile(Path);
  std::set<StringRef> Files;
  for (const ParsedUnit &U : Units)
    for (StringRef Path : concat<const std::string>(U.Record.ProjectFiles,
                                                    U.Record.IncludedFiles))
      Files.insert(Path);
  Header Head{Id.Index,      Id.Count, Origin,       P,
              realPath("."), {},       Units.size(), Files.size()};
  for (const auto &[Path, Digest] : S.Digests)
    Head.Digests.push_back({Path.str(), Digest});

  OS << Magic << BuildId;
  writeFrame(OS, Head);
  for (const ParsedUnit &U : Units) {
    Expected<std::string> Module = S.Modules.get(U.Module);
    if (!Module)
      return Module.takeError();
    writeFrame(OS, U, *Module);
  }
  for (StringRef File : Files)
    writeFrame(OS, File, textOrEmpty(File));
  // The texts were read anew, and must be those that were parsed.
  FileStates Now;
  for (const auto &[Path, Digest] : Head.Digests)
    if (Now.stateOf(Path) != Digest)
      return changedMeanwhile(Path);
  return Error::success();
}

static Expected<OpenShard> openShard(StringRef Path) {
  OpenShard Shard{Path};
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return Shard.error("not a regular file");
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  Shard.File = std::move(*File);
  Shard.Rest = Shard.File->getBuffer();
  if (!Shard.Rest.consume_front(Magic))
    return Shard.error("not a shard; 'cuptr check --shard I/N' writes one");
  if (!Shard.Rest.consume_front(BuildId))
    return Shard.error("the shard was written by another build of cuptr");
  if (Error E = Shard.readFrame(Shard.Head))
    return E;
  return Shard;
}

/// Shards is sorted by index.
static Error verifyComplete(ArrayRef<OpenShard> Shards) {
  const OpenShard &First = Shards.front();
  for (auto [Before, Shard] : zip(Shards, Shards.drop_front())) {
    const std::string Difference =
        Shard.Head.Count != First.Head.Count
            ? "another number of shards"
            : Shard.Head.Origin.differenceFrom(First.Head.Origin);
    if (!Difference.empty())
      return Shard.error("not from the same scan as '" + First.Path +
                         "': it was made with " + Difference);
    if (Shard.Head.Index == Before.Head.Index)
      return Shard.error("the same shard as '" + Before.Path + "'");
  }
  for (unsigned Index = 1; Index <= First.Head.Count; ++Index)
    if (Index > Shards.size() || Shards[Index - 1].Head.Index != Index)
      return createStringError(
          formatv("shard {0}/{1} is missing", Index, First.Head.Count));
  return Error::success();
}

namespace {

/// Moves paths from one machine's checkout to another's.
struct Relocation {
  StringRef From, To;

  void apply(std::string &Path) const {
    if (isUnder(Path, From))
      Path.replace(0, From.size(), To);
  }

  Expected<std::string> apply(ParsedUnit &U, StringRef ModuleBytes) const {
    for (std::string *Path : {&U.Job.File, &U.Target, &U.Record.MainFile})
      apply(*Path);
    for (std::string &Path :
         concat<std::string>(U.Record.ProjectFiles, U.Record.IncludedFiles,
                             U.Record.SoughtPaths))
      apply(Path);
    for (PathGlob &Glob :
         concat<PathGlob>(U.Config.Lists.Exclude, U.Config.Lists.AllowPartial))
      apply(Glob.Base);
    for (ModelFile &Model : U.Config.Analysis.Models)
      apply(Model.Path);
    if (U.failed())
      return ModuleBytes.str();

    Expected<ir::Module> Module = ir::readModule(ModuleBytes);
    if (!Module)
      return Module.takeError();
    apply(Module->Path);
    for (ir::File &File : Module->Files)
      apply(File.Path);
    // They cover the paths, and the units of all shards must agree on them.
    if (From != To)
      ir::addDigests(*Module);
    return serialise(*Module);
  }
};

} // namespace

using TextsByPath = StringMap<Spill::Handle>;

static Error absorb(OpenShard &Shard, ParsedProject &Merged, TextsByPath &Texts,
                    Session &S) {
  const Relocation Move{Shard.Head.Covered.Root, Merged.Root};
  // Shards may agree about the sources, and not about a generated header.
  for (auto &[Path, Digest] : Shard.Head.Digests) {
    Move.apply(Path);
    if (S.Digests.try_emplace(Path, Digest).first->second != Digest &&
        isUnder(Path, Merged.Root))
      return Shard.error("another shard saw other text in '" + Path + "'");
  }
  for (size_t I = 0; I < Shard.Head.NumUnits; ++I) {
    ParsedUnit &U = Merged.Units.emplace_back();
    StringRef Bytes;
    if (Error E = Shard.readFrame(U, Bytes))
      return E;
    Expected<std::string> Module = Move.apply(U, Bytes);
    if (!Module)
      return createFileError(Shard.Path, Module.takeError());
    U.Module = S.Modules.put(*Module);
  }
  for (size_t I = 0; I < Shard.Head.NumTexts; ++I) {
    std::string Path;
    StringRef Text;
    if (Error E = Shard.readFrame(Path, Text))
      return E;
    Move.apply(Path);
    auto [Known, IsNew] = Texts.try_emplace(Path);
    if (IsNew)
      Known->second = S.Modules.put(Text);
    else if (Known->second.Digest != digest(Text))
      return Shard.error("another shard saw other text in '" + Path + "'");
  }
  append_range(Merged.Remarks, Shard.Head.Covered.Remarks);
  return Error::success();
}

Expected<ParsedProject> readShards(ArrayRef<std::string> Paths, Session &S) {
  if (Paths.empty())
    return createStringError("name the shards to merge");
  std::vector<OpenShard> Shards(Paths.size());
  for (auto [Path, Shard] : zip(Paths, Shards))
    if (Error E = openShard(Path).moveInto(Shard))
      return E;
  llvm::stable_sort(Shards, [](const OpenShard &A, const OpenShard &B) {
    return A.Head.Index < B.Head.Index;
  });
  if (Error E = verifyComplete(Shards))
    return E;

  const Header &First = Shards.front().Head;
  ParsedProject Merged{First.Covered, {}, First.WorkingDir};
  TextsByPath Texts;
  for (OpenShard &Shard : Shards) {
    if (Error E = absorb(Shard, Merged, Texts, S))
      return E;
    Shard.File.reset();
  }
  Merged.IsFromShards = true;
  Merged.Read = [&S, Texts = std::move(Texts)](StringRef Path) {
    return expectedToOptional(S.Modules.get(Texts.lookup(Path))).value_or("");
  };
  return Merged;
}

} // namespace cuptr::scan
