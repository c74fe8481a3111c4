#include "runtime-validation/rewriter/Bundle.h"

#include "checker/ir/Link.h"
#include "checker/report/formats/Formats.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"
#include "runtime-validation/rewriter/NvccCommands.h"
#include "runtime-validation/rewriter/Packing.h"
#include "runtime-validation/rewriter/Placement.h"

using namespace llvm;
using cuptr::scan::ParsedUnit;

namespace cuptr::validation {
namespace {

struct Program {
  std::vector<SourceUnit> Units;
  const ParsedUnit *Main = nullptr;
  std::vector<unsigned> Findings;
};

class Bundler {
public:
  Bundler(const BundleRequest &Request, const report::Report &Found,
          report::Sources &Files)
      : Request(Request), Found(Found), Files(Files), Result(Request.Settings) {
  }

  Expected<Script> write(ArrayRef<ParsedUnit> Units);

private:
  void describeFindings();
  Error linkPrograms(ArrayRef<ParsedUnit> Units);
  void assignFindings();
  void placeProbes(Program &P);
  void withholdUnguarded();
  std::set<std::string> sources() const;
  Error copyProject(const Tree &Copy) const;
  Error copySources(const Tree &Copy) const;
  Error insertProbes(const Tree &Copy) const;
  void addCommands(const Tree &Copy);
  Error writeTools() const;

  bool hasCommands() const {
    return !Request.Build.empty() || !Request.Run.empty();
  }
  /// Where the user's commands would run.
  std::string workingFolder() const {
    const std::string Here = realPath(".");
    return isUnder(Here, Request.Root) ? Here : Request.Root;
  }

  const BundleRequest &Request;
  const report::Report &Found;
  report::Sources &Files;
  std::vector<Placement> Claims;
  std::vector<Program> Programs;
  Script Result;
};

} // namespace

void Bundler::describeFindings() {
  std::string Whole;
  raw_string_ostream WholeStream(Whole);
  report::writeJson(Found, Files, WholeStream);
  const json::Value Parsed = cantFail(json::parse(Whole));
  const json::Object &Json = *Parsed.getAsObject();
  Result.FilesJson = formatv("{0}", *Json.get("files"));

  for (const auto &[F, Object] :
       zip(Found.Findings, *Json.getArray("findings"))) {
    Script::Finding &Next = Result.Findings.emplace_back();
    raw_string_ostream Text(Next.Text);
    report::writeText({{F}}, Files, Text);
    const std::string Braced = formatv("{0}", Object);
    Next.Json = Braced.substr(1, Braced.size() - 2);
    Next.Place =
        formatv("{0}:{1}:{2}", printable(Files.displayName(F.Where.File)),
                F.Where.Line, F.Where.Column);
    Claims.push_back({static_cast<unsigned>(Claims.size()), F.Testable});
  }
}

Error Bundler::linkPrograms(ArrayRef<ParsedUnit> Units) {
  const std::vector<const ParsedUnit *> Readable = scan::readable(Units);
  std::vector<ir::LinkUnit> Inputs;
  if (Error E = scan::linkUnitsOf(Readable).moveInto(Inputs))
    return E;
  for (const ir::LinkedProgram &Linked : ir::link(Inputs)) {
    Program &Next = Programs.emplace_back();
    for (const uint32_t Index : Linked.Units) {
      const ParsedUnit *U = Readable[Index];
      Next.Units.push_back({U, {U->Job.File}});
      // cuptr's own headers are in no file system.
      for (const std::string &File : U->Record.ProjectFiles)
        if (sys::fs::exists(File))
          Next.Units.back().Reads.insert(File);
      if (Inputs[Index].Summary.HasMain)
        Next.Main = U;
    }
  }
  // A finding in a library is tested in a program that can run.
  stable_sort(Programs, [](const Program &A, const Program &B) {
    return A.Main && !B.Main;
  });
  return Error::success();
}

void Bundler::assignFindings() {
  for (const Placement &Claim : Claims) {
    const std::set<std::string> Wanted = Claim.units();
    auto Home = find_if(Programs, [&](const Program &P) {
      return all_of(Wanted, [&](const std::string &File) {
        return any_of(P.Units, [&](const SourceUnit &U) {
          return U.Parsed->Job.File == File;
        });
      });
    });
    std::string &Obstacle = Result.Findings[Claim.Id].Obstacle;
    if (Wanted.empty() || Home == Programs.end())
      Obstacle = "no probe fits: the operand is not written out in the "
                 "project's source";
    else if (!Home->Main && Request.Build.empty())
      Obstacle = "no 'main' leads to this code; name the rest of the program, "
                 "or give --build and --run";
    else
      Home->Findings.push_back(Claim.Id);
  }
}

void Bundler::placeProbes(Program &P) {
  for (auto &[U, Reads] : P.Units) {
    std::vector<Placement *> Here;
    for (const unsigned Id : P.Findings)
      if (Claims[Id].units().contains(U->Job.File))
        Here.push_back(&Claims[Id]);
    if (!P.Findings.empty() && (!Here.empty() || Request.Build.empty()))
      Reads.merge(validation::placeProbes(U->Job, Request.Parsing, Here));
  }
  erase_if(P.Findings, [&](unsigned Id) {
    Script::Finding &F = Result.Findings[Id];
    F.What = Claims[Id].Of.What;
    F.Obstacle = Claims[Id].obstacle();
    if (!F.Obstacle.empty())
      Claims[Id].Insertions.clear();
    return !F.Obstacle.empty();
  });
}

/// A call through a bad pointer can hang a GPU, so a program is not run if no
/// probe can stop it in time.
void Bundler::withholdUnguarded() {
  for (const Placement &Claim : Claims) {
    if (Claim.Of.What.Says != Property::ForeignCall ||
        !Claim.Of.What.InDeviceCode || Claim.obstacle().empty())
      continue;
    const std::string &File = Found.Findings[Claim.Id].Where.File;
    for (Program &P : Programs)
      if (!Request.Build.empty() || any_of(P.Units, [&](const SourceUnit &U) {
            return U.Reads.contains(File);
          }))
        for (const unsigned Id : std::exchange(P.Findings, {}))
          Result.Findings[Id].Obstacle =
              "not run: no probe can stop the bad call of " +
              Result.Findings[Claim.Id].Place + ", which could hang the GPU";
  }
}

std::set<std::string> Bundler::sources() const {
  std::set<std::string> Sources;
  for (const Program &P : Programs)
    for (const SourceUnit &U : P.Units)
      Sources.insert(U.Reads.begin(), U.Reads.end());
  // The user's build may compile more than the programs with findings.
  if (!Request.Build.empty() && !Programs.empty())
    for (const StringRef File : Found.Digests.keys())
      if (sys::fs::exists(File))
        Sources.insert(File.str());
  return Sources;
}

Error Bundler::copyProject(const Tree &Copy) const {
  if (!Request.LeavesMachine)
    return Copy.copyFolder(Request.Root, Request.Folder);
  Expected<std::set<std::string>> Paths = filesToPack(
      Request.Root, workingFolder(), Request.Build + "\n" + Request.Run);
  if (!Paths)
    return Paths.takeError();
  return Copy.copySome(*Paths, Request.Root, sources());
}

Error Bundler::copySources(const Tree &Copy) const {
  if (hasCommands() && !Programs.empty())
    if (Error E = copyProject(Copy))
      return E;
  for (const std::string &File : sources())
    if (Error E = Copy.copyFile(File))
      return E;
  return Error::success();
}

Error Bundler::insertProbes(const Tree &Copy) const {
  std::map<std::string, std::vector<Insertion>> ByFile;
  for (const Placement &Claim : Claims)
    for (const Insertion &Next : Claim.Insertions)
      ByFile[Next.File].push_back(Next);
  // A file may be included inside a namespace or a function, where the probes
  // cannot be declared. Its unit declares them beforehand.
  for (const Program &P : Programs)
    for (const auto &[U, Reads] : P.Units)
      if (any_of(Reads, [&](const std::string &File) {
            return ByFile.contains(File);
          }))
        ByFile[U->Job.File];

  for (const auto &[File, Insertions] : ByFile) {
    const std::string Path = Copy.copyOf(File);
    const std::string Header = pathFrom(sys::path::parent_path(Path),
                                        joinPath(Request.Folder, "probes.h"));
    if (Error E = writeFile(Path, "#include \"" + Header + "\"\n#line 1\n" +
                                      insertInto(Files.text(File), Insertions)))
      return E;
  }
  return Error::success();
}

void Bundler::addCommands(const Tree &Copy) {
  Result.Folder = joinPath("src", Copy.relative(workingFolder()));
  if (!Request.Build.empty() && !Programs.empty()) {
    Script::Program &Whole = Result.Programs.emplace_back(
        Script::Program{Request.Run, {Request.Build}, Request.Run});
    for (const Program &P : Programs)
      append_range(Whole.Findings, P.Findings);
    return;
  }
  for (const auto &[Index, P] : enumerate(Programs)) {
    const std::string Output =
        formatv("\"$CUPTR_BUNDLE\"/work/{0}/program", Index);
    Result.Programs.push_back(
        {Files.displayName(P.Main->Job.File).str(),
         nvccCommands(P.Units, Copy, Output),
         Request.Run.empty()
             ? Output
             : "export CUPTR_PROGRAM=" + Output + "; " + Request.Run,
         P.Findings});
  }
}

Error Bundler::writeTools() const {
  static constexpr std::pair<StringLiteral, StringLiteral> Tools[] = {
#include "BundleFiles.inc"
  };
  const std::string Script = joinPath(Request.Folder, "run");
  for (const auto &[Name, Text] : Tools)
    if (Error E =
            writeFile(Name.ends_with("/run")
                          ? Script
                          : joinPath(Request.Folder, "tool/" + Name.str()),
                      Text))
      return E;
  if (auto Cause = sys::fs::setPermissions(
          Script, sys::fs::all_read | sys::fs::all_exe | sys::fs::owner_write))
    return createFileError(Script, Cause);
  // A kernel that calls `malloc` makes the runtime set a heap aside.
  std::set<std::string> Needs;
  for (const Placement &Claim : Claims) {
    const Property &What = Claim.Of.What;
    if (What.Says == Property::Leaked && What.InDeviceCode)
      Needs.insert("#define CUPTR_WATCHES_DEVICE_HEAP\n");
    if (What.Says == Property::Unwritten && What.Memory == MemoryKind::Shared)
      Needs.insert("#define CUPTR_POISONS_SHARED\n");
  }
  if (Error E = writeFile(
          joinPath(Request.Folder, "probes.h"),
          join(Needs, "") + "#define CUPTR_CLAIMS " + utostr(Claims.size()) +
              "\n#include \"tool/runtime-validation/probes/Probes.h\"\n"))
    return E;
  return writeFile(joinPath(Request.Folder, "script"), Result.text());
}

Expected<Script> Bundler::write(ArrayRef<ParsedUnit> Units) {
  describeFindings();
  if (Error E = linkPrograms(Units))
    return E;
  assignFindings();
  for (Program &P : Programs)
    placeProbes(P);
  withholdUnguarded();
  erase_if(Programs, [](const Program &P) { return P.Findings.empty(); });

  std::string Top = Request.Root;
  for (const std::string &File : sources())
    Top = commonAncestor(Top, File).str();
  const Tree Copy(Top, joinPath(Request.Folder, "src"));
  if (auto Cause = sys::fs::create_directories(Copy.copyOf(workingFolder())))
    return createFileError(Request.Folder, Cause);
  if (Error E = copySources(Copy))
    return E;
  if (Error E = insertProbes(Copy))
    return E;
  addCommands(Copy);
  if (Error E = writeTools())
    return E;
  return Result;
}

Expected<Script> writeBundle(const BundleRequest &Request,
                             const report::Report &Found,
                             ArrayRef<ParsedUnit> Units,
                             report::Sources &Files) {
  return Bundler(Request, Found, Files).write(Units);
}

} // namespace cuptr::validation
