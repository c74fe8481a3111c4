#include "checker/frontend/command/CompileFlags.h"

#include "checker/frontend/command/FlagReader.h"
#include "checker/support/Digest.h"
#include "checker/support/SourceText.h"

#include "clang/Basic/LangStandard.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cuptr::frontend {

static Language languageOf(const CompileJob &Job) {
  return StringSwitch<Language>(sys::path::extension(Job.File))
      .Case(".c", sys::path::filename(Job.Compiler).contains("++")
                      ? Language::Cxx
                      : Language::C)
      .Cases({".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP"},
             Language::Cxx)
      .Default(Language::Cuda);
}

CompileFlags FlagReader::run() {
  for (const std::string &Doubt : Job.Doubts)
    addGap("its command is not understood: " + Doubt,
           "put the compiler's own command in the database");
  Flags.Lang = languageOf(Job);
  const CompilerKind Kind = compilerKind(Job.Compiler);
  const bool IsNvcc =
      runsNvcc(Kind) || (Job.Compiler.empty() && Flags.Lang == Language::Cuda);
  auto ReadVariable = [&](StringRef Name) {
    if (IsNvcc)
      readAll(splitNvccText(variable(Name), /*KeepsQuotes=*/true),
              Syntax::Nvcc);
  };
  Flags.HostCompiler = IsNvcc ? variable("NVCC_CCBIN") : Job.Compiler;
  ReadVariable("NVCC_PREPEND_FLAGS");
  if (Kind == CompilerKind::NvccWrapper)
    readAll(Job.Flags, Syntax::NvccWrapper);
  else
    readAll(Job.Flags, Kind == CompilerKind::Gcc || Kind == CompilerKind::Clang
                           ? Syntax::Host
                           : Syntax::Nvcc);
  ReadVariable("NVCC_APPEND_FLAGS");
  readAll(std::exchange(Forwarded, {}), Syntax::Host);
  takeArchitectures();

  HostMacrosEnd = Flags.Macros.size();
  HostDirsEnd = Flags.IncludeDirs.size();
  IsPastCommand = true;
  readAll(Job.ExtraFlags, Syntax::Nvcc);
  readAll(std::exchange(Forwarded, {}), Syntax::Host);
  takeArchitectures();
  readSearchPaths();

  if (Kind == CompilerKind::NvccWrapper && !HostOnly && !Flags.StatesLanguage &&
      Flags.Lang == Language::Cxx)
    Flags.Lang = Language::Cuda;
  Flags.IsForNvcc =
      (runsNvcc(Kind) && !HostOnly) ||
      (Flags.Lang == Language::Cuda && Kind != CompilerKind::Clang);
  if (Relocatable)
    announce("__CUDACC_RDC__");
  chooseStandard();
  announceOptimization();
  return std::move(Flags);
}

std::string FlagReader::variable(StringRef Name) const {
  for (StringRef Setting : reverse(Job.Environment))
    if (Setting.consume_front(Name) && Setting.consume_front("="))
      return Setting.str();
  return sys::Process::GetEnv(Name).value_or("");
}

/// Clang finds those of cuptr's own environment by itself.
void FlagReader::readSearchPaths() {
  for (StringRef Setting : Job.Environment) {
    auto [Name, Paths] = Setting.split('=');
    const StringRef OfLanguage =
        Flags.Lang == Language::C ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH";
    if ((Name != "CPATH" && Name != OfLanguage) || Paths.empty() ||
        Paths != variable(Name))
      continue;
    for (StringRef Dir : split(Paths, ':'))
      addDir(Name == "CPATH" ? IncludeDir::Angled : IncludeDir::System, Dir);
  }
}

void FlagReader::readAll(const Words &All, Syntax Style) {
  const auto Pointers =
      map_to_vector(All, [](const std::string &Word) { return Word.c_str(); });
  for (Arguments Args = Pointers; !Args.empty();) {
    size_t Taken = 1;
    if (StringRef Word = Args.front(); Word.consume_front("@")) {
      readFile(Word, Style == Syntax::NvccFile ? Syntax::Nvcc : Style);
    } else if (Word.starts_with("-")) {
      Taken = Style == Syntax::Host ? 0 : readNvccOption(Args, Style);
      if (Taken == 0)
        Taken = readHostOption(Args);
    }
    Args = Args.drop_front(Taken);
  }
}

std::optional<std::string> FlagReader::loadFile(const std::string &Path) {
  // A few files that each name the next one twice would never end.
  constexpr size_t MaxFiles = 256;
  auto Refuse = [&](const Twine &Why) {
    addGap("cannot read options file '" + Path + "': " + Why,
           "configure or run the build, so that it writes the file");
    return std::nullopt;
  };
  if (is_contained(OpenFiles, Path))
    return Refuse("it names itself");
  if (Flags.OptionFiles.size() == MaxFiles)
    return Refuse("there are too many options files");
  Flags.OptionFiles.push_back(Path);

  ErrorOr<vfs::Status> Status = Files.status(Path);
  if (Status && !Status->isRegularFile())
    return Refuse("not a regular file");
  auto Buffer = Files.getBufferForFile(Path, -1, true, /*IsVolatile=*/true);
  if (!Buffer)
    return Refuse(Buffer.getError().message());
  Flags.OptionFileDigests.emplace(Path, digest((*Buffer)->getBuffer()));
  Expected<std::string> Text = decodeText((*Buffer)->getBuffer());
  if (!Text)
    return Refuse(toString(Text.takeError()));
  return std::move(*Text);
}

void FlagReader::readFile(StringRef Name, Syntax Style) {
  const std::string Path = absolute(Name);
  const std::optional<std::string> Text = loadFile(Path);
  if (!Text)
    return;
  OpenFiles.push_back(Path);
  const SaveAndRestore Outer(Base);
  if (IsPastCommand && sys::path::is_absolute(Name) &&
      !Job.WorkingDirectory.empty())
    Base = Job.WorkingDirectory;
  if (Style == Syntax::NvccFile) {
    readAll(splitNvccText(*Text, /*KeepsQuotes=*/false), Style);
  } else {
    BumpPtrAllocator Allocator;
    StringSaver Saver(Allocator);
    SmallVector<const char *, 32> Split;
    cl::TokenizeGNUCommandLine(*Text, Saver, Split);
    readAll({Split.begin(), Split.end()}, Style);
  }
  OpenFiles.pop_back();
}

void FlagReader::remark(const Twine &Text) {
  if (!is_contained(Flags.Remarks, Text.str()))
    Flags.Remarks.push_back(Text.str());
}

void FlagReader::addGap(const Twine &Cause, StringRef Remedy) {
  if (none_of(Flags.Gaps,
              [&](const Problem &Gap) { return Gap.Cause == Cause.str(); }))
    Flags.Gaps.push_back({Cause.str(), Remedy.str()});
}

void FlagReader::announce(StringRef Macro, bool Defined) {
  if (Defined)
    Flags.NvccMacros[Macro.str()] = {1};
  else
    Flags.NvccMacros.erase(Macro.str());
}

void FlagReader::define(StringRef Definition) {
  if (Definition.starts_with("CUDA_API_PER_THREAD_DEFAULT_STREAM"))
    announce("CUDA_API_PER_THREAD_DEFAULT_STREAM");
  else if (!Definition.empty())
    Flags.Macros.push_back("-D" + Definition.str());
}

void FlagReader::addDir(IncludeDir::Group Kind, StringRef Dir) {
  Flags.IncludeDirs.push_back({Kind, absolute(Dir)});
}

void FlagReader::forceInclude(StringRef Name) {
  std::string Path = absolute(Name);
  Flags.ForcedIncludes.push_back(Files.exists(Path) ? Path : Name.str());
}

void FlagReader::setLanguage(StringRef Name) {
  Flags.StatesLanguage = true;
  Flags.Lang = StringSwitch<Language>(Name)
                   .Cases({"cu", "cuda"}, Language::Cuda)
                   .Case("c++", Language::Cxx)
                   .Case("c", Language::C)
                   .Default(Flags.Lang);
}

/// Those that the user names replace the database's.
void FlagReader::takeArchitectures() {
  if (!LastArch.empty())
    Gencodes.push_back(std::exchange(LastArch, ""));
  if (!Gencodes.empty())
    Flags.Architectures = std::exchange(Gencodes, {});
}

void FlagReader::announceOptimization() {
  const std::string Level = NvccLevel.value_or(HostLevel.value_or("0"));
  if (Level == "0")
    return;
  Flags.HostMacros["__OPTIMIZE__"] = {1};
  Flags.HostMacros["__NO_INLINE__"] = {};
  if (Level == "s" || Level == "z")
    Flags.HostMacros["__OPTIMIZE_SIZE__"] = {1};
}

/// One set of flags may serve both C and C++ files, so each takes the last
/// standard that is meant for it.
void FlagReader::chooseStandard() {
  bool IsC = Flags.Lang == Language::C;
  if (IsC)
    Flags.Standard = "gnu17";
  for (const std::string &Name : Standards) {
    const auto *Standard = clang::LangStandard::getLangStandardForName(Name);
    if (!Standard || Standard->isOpenCL())
      remark("unknown language standard '" + Name + "' is ignored");
    else if (IsC && Standard->getLanguage() == clang::Language::C)
      Flags.Standard = Standard->getName();
    else if (!IsC && Standard->getLanguage() == clang::Language::CXX) {
      Flags.StatesStandard = true;
      // The toolkit's headers need C++11.
      Flags.Standard =
          Standard->isCPlusPlus11() ? Standard->getName() : "gnu++11";
    }
  }
}

std::string FlagReader::absolute(StringRef Name) const {
  SmallString<256> Path(Name);
  sys::path::make_absolute(Base, Path);
  // `link/..` is not the folder that holds the link.
  if (SmallString<256> Real;
      Name.contains("..") && !Files.getRealPath(Path, Real))
    Path = Real;
  sys::path::remove_dots(Path);
  return std::string(Path);
}

CompileFlags translateFlags(const CompileJob &Job, vfs::FileSystem &Files) {
  return FlagReader(Job, Files).run();
}

} // namespace cuptr::frontend
