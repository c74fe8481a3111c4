#include "checker/tools/clangd/Dialect.h"

#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/headers/LaunchBrackets.h"

#include "clang/Basic/DiagnosticSema.h"

using namespace clang;
using namespace llvm;

namespace cuptr::tools {
namespace {

class JoinedFile : public vfs::File {
public:
  explicit JoinedFile(std::unique_ptr<vfs::File> Real)
      : Real(std::move(Real)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool NullTerminated,
                                                   bool Volatile) override {
    auto Buffer = Real->getBuffer(Name, Size, NullTerminated, Volatile);
    // The preamble comes through here too, and is no text.
    if (!Buffer || (*Buffer)->getBuffer().contains('\0'))
      return Buffer;
    return withJoinedLaunches(std::move(*Buffer));
  }

private:
  std::unique_ptr<vfs::File> Real;
};

class JoinedFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File)
      return File;
    return std::make_unique<JoinedFile>(std::move(*File));
  }
};

class NvccFilter : public DiagnosticConsumer {
public:
  explicit NvccFilter(DiagnosticsEngine &Engine)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()) {}

  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Options, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note)
      IsHiding = isFineForNvcc(Info);
    if (!IsHiding)
      Next.HandleDiagnostic(Level, Info);
  }

private:
  static bool isFineForNvcc(const Diagnostic &Info) {
    return frontend::isOnlyClangsComplaint(Info.getID()) ||
           frontend::isClashOfSides(Info) ||
           Info.getID() == diag::err_shared_var_init;
  }

  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  bool IsHiding = false;
};

} // namespace

std::unique_ptr<MemoryBuffer>
withJoinedLaunches(std::unique_ptr<MemoryBuffer> Source) {
  std::string Text = Source->getBuffer().str();
  frontend::joinLaunchBrackets(Text);
  if (Text == Source->getBuffer())
    return Source;
  return MemoryBuffer::getMemBufferCopy(Text, Source->getBufferIdentifier());
}

IntrusiveRefCntPtr<vfs::FileSystem>
withJoinedLaunches(IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  return makeIntrusiveRefCnt<JoinedFileSystem>(std::move(Files));
}

void acceptNvccCode(DiagnosticsEngine &Engine) {
  Engine.setClient(new NvccFilter(Engine), /*ShouldOwnClient=*/true);
}

} // namespace cuptr::tools
