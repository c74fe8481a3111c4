#include "checker/frontend/headers/SourceFileSystem.h"

#include "checker/frontend/headers/EmbeddedHeaders.h"
#include "checker/frontend/headers/LaunchBrackets.h"
#include "checker/support/Digest.h"
#include "checker/support/SourceText.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

class TextFile : public vfs::File {
public:
  TextFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    return MemoryBuffer::getMemBuffer(Text, Status.getName());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  StringRef Text;
};

} // namespace

/// nvcc obeys a `#pragma unroll` that a macro expands to, as in CUTLASS.
static void blankUnrollMacros(std::string &Text) {
  const StringRef Whole = Text;
  for (size_t At = 0;
       (At = Whole.find("#pragma unroll", At)) != StringRef::npos; ++At) {
    StringRef Before = Whole.slice(Whole.rfind('\n', At) + 1, At).ltrim();
    if (!Before.consume_front("#") || !Before.ltrim().starts_with("define") ||
        Before.contains('"'))
      continue;
    const size_t Length =
        Whole.slice(At, Whole.find_first_of("\\/\r\n", At)).size();
    std::fill_n(&Text[At], Length, ' ');
  }
}

void SourceFileSystem::addLibraryDir(StringRef Dir) {
  LibraryDirs.push_back((Dir + "/").str());
}

bool SourceFileSystem::isLibraryFile(StringRef Path) const {
  return any_of(LibraryDirs, [&](StringRef Dir) {
    StringRef Rest = Path;
    return Rest.consume_front(Dir) && !Rest.contains("..");
  });
}

const std::string *SourceFileSystem::text(StringRef Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  auto Found = Status ? Texts.find(Status->getUniqueID()) : Texts.end();
  return Found == Texts.end() ? nullptr : &Found->second.Text;
}

void SourceFileSystem::patch(StringRef Path, size_t Offset,
                             StringRef Replacement) {
  ErrorOr<vfs::Status> Status = status(Path);
  auto Found = Status ? Texts.find(Status->getUniqueID()) : Texts.end();
  if (Found != Texts.end())
    Found->second.Text.replace(Offset, Replacement.size(), Replacement);
}

void SourceFileSystem::replaceOnce(StringRef Path,
                                   function_ref<std::string(StringRef)> Text) {
  if (!text(Path))
    return;
  vfs::Status &Status = Served[Path];
  Source &Old = Texts[Status.getUniqueID()];
  if (!std::exchange(Old.IsReplaced, true))
    Old.Text = Text(Old.Text);
  Status = vfs::Status::copyWithNewSize(Status, Old.Text.size());
}

StringRef SourceFileSystem::whyHidden(StringRef Name) const {
  for (const auto &[Path, Reason] : Hidden)
    if (Path == Name || StringRef(Path).ends_with(("/" + Name).str()))
      return Reason;
  return {};
}

void SourceFileSystem::addDependency(StringRef Path) {
  if (!Path.starts_with(VirtualRoot))
    Dependencies.insert(Path);
}

std::vector<std::string> SourceFileSystem::dependencies() const {
  std::vector<std::string> Paths(Dependencies.keys().begin(),
                                 Dependencies.keys().end());
  sort(Paths);
  return Paths;
}

Expected<SourceFileSystem::Source *>
SourceFileSystem::load(const std::string &Path, sys::fs::UniqueID Identity) {
  if (auto Known = Texts.find(Identity); Known != Texts.end())
    return &Known->second;
  Expected<std::unique_ptr<MemoryBuffer>> Bytes = readBytes(Path);
  if (!Bytes)
    return Bytes.takeError();
  Source Read{.Digest = digest((*Bytes)->getBuffer())};
  Digests[Path] = Read.Digest;
  if (Error E = decodeText((*Bytes)->getBuffer()).moveInto(Read.Text))
    return E;
  Bytes->reset();
  joinLaunchBrackets(Read.Text);
  blankUnrollMacros(Read.Text);
  return &Texts.emplace(Identity, std::move(Read)).first->second;
}

ErrorOr<vfs::Status> SourceFileSystem::status(const Twine &Name) {
  std::string Path = Name.str();
  if (auto Known = Served.find(Path); Known != Served.end())
    return Known->second;
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  if (Status && Status->isDirectory())
    return Status;
  addDependency(Path);

  // Any error but a missing file would be fatal to Clang's search for a header.
  std::error_code Missing =
      make_error_code(std::errc::no_such_file_or_directory);
  if (!Status) {
    if (Status.getError() != Missing &&
        Status.getError() != std::errc::not_a_directory)
      Hidden[Path] = Status.getError().message();
    return Missing;
  }
  if (Status->isRegularFile() && isLibraryFile(Path))
    return Status;

  Expected<Source *> Read = load(Path, Status->getUniqueID());
  if (!Read) {
    Hidden[Path] = toString(Read.takeError());
    return Missing;
  }
  Digests[Path] = (*Read)->Digest;
  return Served[Path] =
             vfs::Status::copyWithNewSize(*Status, (*Read)->Text.size());
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFileSystem::openFileForRead(const Twine &Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  auto Found = Texts.find(Status->getUniqueID());
  if (Found == Texts.end())
    return ProxyFileSystem::openFileForRead(Path);
  return std::make_unique<TextFile>(*Status, Found->second.Text);
}

} // namespace cuptr::frontend
