#include "checker/scan/stages/Mending.h"

#include "checker/frontend/command/Python.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace cuptr::scan {

/// Debian's package for a header that CUDA projects often need, or nothing.
static StringRef packageOf(StringRef Header) {
  static constexpr std::pair<StringRef, StringRef> Packages[] = {
      {"boost/", "libboost-dev"},   {"curl/", "libcurl4-openssl-dev"},
      {"fftw3", "libfftw3-dev"},    {"GL/freeglut", "freeglut3-dev"},
      {"GL/glew", "libglew-dev"},   {"GL/glut", "freeglut3-dev"},
      {"GL/", "libgl-dev"},         {"GLFW/", "libglfw3-dev"},
      {"glm/", "libglm-dev"},       {"gsl/gsl_", "libgsl-dev"},
      {"gtest/", "libgtest-dev"},   {"jansson.h", "libjansson-dev"},
      {"openssl/", "libssl-dev"},   {"png.h", "libpng-dev"},
      {"vulkan/", "libvulkan-dev"}, {"zlib.h", "zlib1g-dev"}};
  for (const auto &[Prefix, Package] : Packages)
    if (Header.starts_with(Prefix))
      return Package;
  return "";
}

static std::string scanWith(const Request &Asked, StringRef Flag) {
  std::string Command = "cuptr check";
  if (!Asked.Database.empty())
    Command += " -p " + shellWord(Asked.Database);
  if (!Asked.TorchPath.empty())
    Command += " " + shellWord("--torch-path=" + Asked.TorchPath);
  for (const std::string &Path : Asked.Paths)
    Command += " " + shellWord(Path);
  Command += " --";
  for (const std::string &Given : Asked.ExtraFlags)
    Command += " " + shellWord(Given);
  return Command + " " + Flag.str();
}

/// Whether a submodule that is not checked out is named like a part of Header.
static bool isInEmptySubmodule(StringRef Header, const report::Report &R) {
  const std::string Library =
      Header.starts_with("cute/")
          ? "cutlass"
          : sys::path::stem(Header.split('/').first).lower();
  return any_of(R.Skipped, [&](const report::SkippedFile &Folder) {
    return Folder.Cause == report::SkipCause::Submodule &&
           sys::path::filename(Folder.Path).contains_insensitive(Library);
  });
}

static std::string commandFor(const Problem &Why, const report::Report &R,
                              const Request &Asked) {
  if (!Why.Flag.empty())
    return scanWith(Asked, shellWord(Why.Flag));
  if (Why.Header.empty()) {
    // Only errors say where to look. The build's own flags may cure those.
    auto Has = [&](StringRef File) {
      return sys::fs::exists(joinPath(R.Root, File));
    };
    if (!StringRef(Why.Remedy).contains("see ") || !Asked.Database.empty() ||
        Has("compile_commands.json") || Has("build/compile_commands.json"))
      return "";
    if (Has("CMakeLists.txt"))
      return "cmake -S " + shellWord(R.Root) + " -B " +
             shellWord(joinPath(R.Root, "build")) +
             " -DCMAKE_EXPORT_COMPILE_COMMANDS=ON";
    return Has("Makefile")
               ? "cd " + shellWord(R.Root) + " && bear -- make --always-make"
               : "";
  }
  if (isInEmptySubmodule(Why.Header, R))
    return "git submodule update --init --recursive";
  if (const auto Library = frontend::pythonLibraryOf(Why.Header))
    return frontend::installCommand(*Library).str();
  if (const StringRef Package = packageOf(Why.Header); !Package.empty())
    return "apt install " + Package.str();
  return scanWith(Asked, "-I " + shellWord("<folder with " + Why.Header + ">"));
}

report::Report::Mend bestMend(const report::Report &R, const Request &Asked) {
  std::map<std::string, size_t> Files;
  for (const report::FileOutcome &File : R.Files)
    if (File.isUnacceptedPartial() && !File.Problems.empty())
      ++Files[commandFor(File.Problems.front(), R, Asked)];
  Files.erase("");
  report::Report::Mend Best;
  for (const auto &[Command, Count] : Files)
    if (Count > Best.Files)
      Best = {Command, Count};
  return Best;
}

} // namespace cuptr::scan
