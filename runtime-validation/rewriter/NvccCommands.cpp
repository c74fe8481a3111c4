#include "runtime-validation/rewriter/NvccCommands.h"

#include "checker/frontend/command/CompileFlags.h"
#include "checker/frontend/command/Python.h"
#include "checker/frontend/headers/Libraries.h"
#include "checker/support/Paths.h"
#include "runtime-validation/runner/Process.h"

#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cuptr::validation {

/// A path that leads into the copy if that has something there.
static std::string pathWord(StringRef Path, const Tree &Copy) {
  const std::string Real = sourcePath(Path);
  if (!Copy.covers(Real) || !sys::fs::exists(Copy.copyOf(Real)))
    return shellWord(Path.str());
  return "\"$CUPTR_BUNDLE\"/src/" + shellWord(Copy.relative(Real));
}

/// nvcc splits a value at commas, removes one level of backslashes, and hands
/// the rest to a shell, which removes another.
static std::string escapedForNvcc(StringRef Macro) {
  std::string Escaped;
  for (const char C : Macro) {
    if (C == ',')
      Escaped += "\\";
    else if (C == '\\')
      Escaped += R"(\\\)";
    else if (C == '$' || C == '`')
      Escaped += R"(\\)";
    Escaped += C;
  }
  return Escaped;
}

/// A database's own flags name outputs in the user's tree, so only their
/// meaning is passed on.
static std::string databaseFlags(frontend::CompileJob Job, const Tree &Copy) {
  static constexpr std::pair<StringLiteral, StringLiteral> Switches[] = {
      {"__CUDACC_RDC__", " -rdc=true"},
      {"__CUDACC_EXTENDED_LAMBDA__", " --extended-lambda"},
      {"__CUDACC_RELAXED_CONSTEXPR__", " --expt-relaxed-constexpr"}};
  if (Job.Compiler.empty() && Job.Flags.empty())
    return "";
  Job.ExtraFlags.clear();
  const frontend::CompileFlags Flags =
      frontend::translateFlags(Job, *vfs::getRealFileSystem());
  std::string Words;
  if (Flags.Lang == frontend::Language::Cuda)
    Words += " -x cu";
  if (const size_t Year = Flags.Standard.find("++"); Year != std::string::npos)
    Words += " -std=c" + shellWord(Flags.Standard.substr(Year));
  for (const auto &[Macro, Switch] : Switches)
    if (Flags.NvccMacros.contains(Macro.str()))
      Words += Switch;
  for (const std::string &Macro : Flags.Macros)
    Words += " " + shellWord(escapedForNvcc(Macro));
  for (const frontend::IncludeDir &Dir : Flags.IncludeDirs)
    Words += " -I" + pathWord(Dir.Path, Copy);
  for (const std::string &Header : Flags.ForcedIncludes)
    Words += " -include " + pathWord(Header, Copy);
  return Words;
}

/// What a program that uses PyTorch needs, to compile or to link.
static std::string torchFlags(const frontend::CompileJob &Job, bool Linking) {
  frontend::CompileFlags Flags =
      frontend::translateFlags(Job, *vfs::getRealFileSystem());
  frontend::adoptModelledLibraries(Job, Flags);
  std::string Words;
  for (StringRef Option : Flags.ClangOptions)
    if (Option.starts_with("-DC10_") && !Linking) {
      Words += " " + Option.str();
    } else if (Option.consume_front("-isystem") && !Linking) {
      Words += " -isystem " + shellWord(Option.str());
    } else if (frontend::holds(Option, frontend::PythonLibrary::Torch)) {
      const std::string Dir = shellWord(realPath("../lib", Option));
      Words +=
          " -L" + Dir + " -Xlinker -rpath -Xlinker " + Dir +
          " -Xlinker --no-as-needed -ltorch_cuda -ltorch_cpu -lc10_cuda -lc10";
    }
  return Words;
}

/// The flags after `--`, whose paths of headers are absolute by now.
static std::string userFlags(ArrayRef<std::string> Flags, const Tree &Copy,
                             bool Linking) {
  std::string Words;
  bool HasArchitecture = false;
  for (size_t Index = 0; Index < Flags.size(); ++Index) {
    const StringRef Flag = Flags[Index], Name = Flag.ltrim('-');
    if (Flag == "-o" || (Linking && Flag == "-x")) {
      ++Index;
      continue;
    }
    HasArchitecture |=
        Flag.starts_with("-") &&
        (Name.starts_with("arch") || Name.starts_with("gencode") ||
         Name.starts_with("gpu-architecture") ||
         Name.starts_with("generate-code"));
    const StringRef Option = Flag.take_until([](char C) { return C == '/'; });
    const bool NamesHeaders =
        Option.size() < Flag.size() &&
        is_contained({"", "-I", "-I=", "-isystem", "-isystem=", "-include=",
                      "--include-path=", "--pre-include="},
                     Option);
    if (NamesHeaders)
      Words += " " + Option.str() + pathWord(Flag.substr(Option.size()), Copy);
    else if (Flag.starts_with("-L") && Flag.size() > 2)
      Words += " -L" + shellWord(realPath(Flag.substr(2)));
    else
      Words += " " + shellWord(Flag.str());
  }
  return HasArchitecture ? Words : Words + " -arch=native";
}

/// The check finds headers that the flags do not lead to, so the build must.
static std::string guessedFolders(const SourceUnit &U, const Tree &Copy) {
  std::set<StringRef> Folders;
  for (const std::string &File : U.Reads)
    for (StringRef Folder = sys::path::parent_path(File);
         File != U.Parsed->Job.File && Copy.covers(Folder) &&
         Folders.insert(Folder).second;)
      Folder = sys::path::parent_path(Folder);
  std::string Words;
  for (const StringRef Folder : reverse(Folders))
    Words += " -Xcompiler -idirafter,\\\"" + pathWord(Folder, Copy) + "\\\"";
  return Words;
}

std::vector<std::string> nvccCommands(ArrayRef<SourceUnit> Units,
                                      const Tree &Copy,
                                      const std::string &Output) {
  std::vector<std::string> Commands;
  std::string Objects, Libraries;
  for (const SourceUnit &Unit : Units) {
    const scan::ParsedUnit *U = Unit.Parsed;
    const std::string Object = Output + "-" + utostr(Commands.size()) + ".o";
    std::string Assumed;
    for (const std::string &Flag : U->Record.AssumedFlags)
      Assumed += " " + Flag;
    Commands.push_back(
        "nvcc -lineinfo" + databaseFlags(U->Job, Copy) + Assumed +
        userFlags(U->Job.ExtraFlags, Copy, /*Linking=*/false) +
        torchFlags(U->Job, /*Linking=*/false) + guessedFolders(Unit, Copy) +
        " -c " + pathWord(U->Job.File, Copy) + " -o " + Object);
    Objects += " " + Object;
    if (Libraries.empty())
      Libraries = torchFlags(U->Job, /*Linking=*/true);
  }
  Commands.push_back(
      "nvcc" + Objects + Libraries +
      userFlags(Units.front().Parsed->Job.ExtraFlags, Copy, /*Linking=*/true) +
      " -o " + Output);
  return Commands;
}

} // namespace cuptr::validation
