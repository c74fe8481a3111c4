// The input is a command line, one word a line, and also the options file `f`.

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace cuptr::frontend;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Input = toStringRef(ArrayRef(Data, Size));
  vfs::InMemoryFileSystem Files;
  Files.addFile("/p/f", 0, MemoryBuffer::getMemBufferCopy(Input));

  CompileJob Job{.File = "/p/a.cu", .Directory = "/p"};
  for (StringRef Word : split(Input, '\n'))
    Job.Flags.push_back(Word.str());
  for (const char *Compiler : {"nvcc", "clang++"}) {
    Job.Compiler = Compiler;
    for (StringRef Option : translateFlags(Job, Files).ClangOptions)
      if (!Option.starts_with("-") || Option.starts_with("-fplugin") ||
          Option.starts_with("-X"))
        std::abort();
  }
  return 0;
}
