#include "checker/scan/project/Selection.h"

#include "checker/scan/project/Outline.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::scan {
namespace {

/// How many files a pointer is followed through on its way to CUDA code.
/// Without a bound, one CUDA back end would select a whole CPU code base.
constexpr unsigned CallerLevels = 2;

struct Node {
  StringRef Path;
  FileKind Kind;
  Outline Words;
  SmallVector<Node *, 2> Includes, Includers;
  /// How near the nearest file with a `main` is.
  size_t NearestMain = 0;
  bool Selected = false;
};

using Nodes = SmallVector<Node *, 1>;

class Tree {
public:
  explicit Tree(ArrayRef<std::string> Paths);
  std::vector<FoundSource> select();

private:
  void locateMains();
  void resolveIncludes();
  void selectWithIncluders(Nodes Work);
  Nodes callees(const Node &Caller) const;

  std::vector<Node> Files;
  DenseMap<NameHash, Nodes> Definers;
};

} // namespace

/// Those of Sorted that are under the innermost folder of From to hold any.
static ArrayRef<Node *> nearest(const Node &From, ArrayRef<Node *> Sorted) {
  for (StringRef Up = sys::path::parent_path(From.Path); !Up.empty();
       Up = sys::path::parent_path(Up)) {
    std::string Prefix = Up.rtrim('/').str() + '/';
    ArrayRef<Node *> Found =
        ArrayRef(
            partition_point(Sorted, [&](Node *N) { return N->Path < Prefix; }),
            Sorted.end())
            .take_while([&](Node *N) { return N->Path.starts_with(Prefix); });
    if (!Found.empty())
      return Found;
  }
  return {};
}

/// Main, and then all that it includes.
static SetVector<const Node *> withIncludes(const Node &Main) {
  SetVector<const Node *> Visible;
  Visible.insert(&Main);
  for (size_t I = 0; I < Visible.size(); ++I)
    Visible.insert_range(Visible[I]->Includes);
  return Visible;
}

static bool isCudaHeader(const Node &N) {
  return N.Kind == FileKind::CudaHeader ||
         (N.Kind == FileKind::Header && N.Words.HasCudaCode);
}

static std::vector<std::string> partsOf(const Node &Main) {
  std::vector<std::string> Parts;
  for (const Node *N : withIncludes(Main))
    if (N != &Main && (isSource(N->Kind) || isCudaHeader(*N)))
      Parts.push_back(N->Path.str());
  return Parts;
}

Tree::Tree(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    Files.push_back({Path, fileKind(Path), outlineFile(Path)});
  for (Node &N : Files)
    if (isSource(N.Kind))
      for (NameHash Name : N.Words.Exports)
        Definers[Name].push_back(&N);
  locateMains();
  resolveIncludes();
}

void Tree::locateMains() {
  StringSet<> AboveMain;
  for (Node *Main : Definers.lookup(functionName("main")))
    for (StringRef Up = Main->Path; !Up.empty();
         Up = sys::path::parent_path(Up))
      AboveMain.insert(Up);
  for (Node &N : Files) {
    StringRef Up = sys::path::parent_path(N.Path);
    while (!Up.empty() && !AboveMain.contains(Up))
      Up = sys::path::parent_path(Up);
    N.NearestMain = Up.size();
  }
}

void Tree::resolveIncludes() {
  // Projects from Windows spell names in any case.
  StringMap<Nodes> ByName, ByPath;
  for (Node &N : Files) {
    ByName[sys::path::filename(N.Path).lower()].push_back(&N);
    ByPath[N.Path] = {&N};
  }

  for (Node &N : Files)
    for (StringRef Include : N.Words.Includes) {
      SmallString<256> Beside(
          joinPath(sys::path::parent_path(N.Path), Include));
      sys::path::remove_dots(Beside, /*remove_dot_dot=*/true);
      while (Include.consume_front("../") || Include.consume_front("./"))
        ;
      std::string Ending = ("/" + Include).str();
      Nodes Matches = ByPath.lookup(Beside);
      if (Matches.empty())
        Matches = ByName.lookup(sys::path::filename(Include).lower());
      llvm::erase_if(Matches, [&](const Node *M) {
        return M == &N || !M->Path.ends_with_insensitive(Ending);
      });
      for (Node *Included : nearest(N, Matches)) {
        N.Includes.push_back(Included);
        Included->Includers.push_back(&N);
      }
    }
}

void Tree::selectWithIncluders(Nodes Work) {
  while (!Work.empty())
    if (Node *N = Work.pop_back_val(); !std::exchange(N->Selected, true))
      append_range(Work, N->Includers);
}

/// A tree may hold many programs that reuse names. So the nearest definition is
/// taken to be meant, unless it lies nearer to another program's `main`.
Nodes Tree::callees(const Node &Caller) const {
  const SetVector<const Node *> Visible = withIncludes(Caller);
  Nodes Result;
  for (NameHash Name : Caller.Words.Mentions) {
    auto It = Definers.find(Name);
    if (It == Definers.end() ||
        any_of(Visible, [&](const Node *N) { return N->Words.defines(Name); }))
      continue;
    for (Node *Callee : nearest(Caller, It->second))
      if (nearness(Caller.Path, Callee->Path) >= Callee->NearestMain)
        Result.push_back(Callee);
  }
  return Result;
}

std::vector<FoundSource> Tree::select() {
  Nodes UseCuda;
  for (Node &N : Files)
    if (N.Kind == FileKind::Cuda || N.Words.UsesCuda)
      UseCuda.push_back(&N);
  selectWithIncluders(UseCuda);

  for (unsigned Level = 0; Level < CallerLevels; ++Level) {
    Nodes Callers;
    for (Node &N : Files)
      if (!N.Selected && isSource(N.Kind) &&
          any_of(callees(N), [](const Node *C) { return C->Selected; }))
        Callers.push_back(&N);
    selectWithIncluders(Callers);
  }
  // What CUDA code calls may be where its memory comes from.
  const NameHash Main = functionName("main");
  auto UnselectedCallees = [&](ArrayRef<Node *> Callers) {
    SetVector<Node *> Found;
    for (const Node *N : Callers)
      for (Node *Callee : callees(*N))
        if (!Callee->Selected && !Callee->Words.exports(Main))
          Found.insert(Callee);
    return Found;
  };

  Nodes Chosen;
  for (Node &N : Files)
    if (N.Selected && isSource(N.Kind))
      Chosen.push_back(&N);
  for (Node *Callee : UnselectedCallees(UseCuda))
    Callee->Selected = true;
  // An unread function hides what it is given, so the callers' callees are read
  // too, unless that would more than double the scan.
  if (const SetVector<Node *> More = UnselectedCallees(Chosen);
      More.size() <= Chosen.size())
    for (Node *Callee : More)
      Callee->Selected = true;

  std::vector<FoundSource> Result;
  for (const Node &N : Files)
    if ((N.Selected && isSource(N.Kind)) || isCudaHeader(N))
      Result.push_back({N.Path.str(), !N.Includers.empty(),
                        N.Words.exports(Main), partsOf(N)});
  return Result;
}

std::vector<FoundSource> selectSources(ArrayRef<std::string> Files) {
  return Tree(Files).select();
}

} // namespace cuptr::scan
