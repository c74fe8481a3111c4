// std::packaged_task, which a pool of threads runs out of sight.
#include "checker/engine/library/handlers/Handlers.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuptr::engine::handlers {

/// Whether the callable leads to host memory that may change before it runs.
static bool refersToHost(LibraryCall &C, const Actual &Callable) {
  bool Refers = false;
  for (const Target &T : C.Mem.resolve(C.S, Callable.Held).Targets)
    C.Mem.forEachValue(C.S, T,
                       static_cast<int64_t>(Callable.Type.referent()->Size),
                       [&](const Value *Held) {
                         Held->forEachRegion([&](const Region &R) {
                           Refers |= R.Memory == Space::Pageable;
                         });
                       });
  return Refers;
}

void previewTask(LibraryCall &C, TypeRef Task, const Actual &Callable) {
  if (!StringRef(Task->Name).ends_with("()>") ||
      !Callable.Type.referent().isObject() || refersToHost(C, Callable))
    return;
  C.Mem.settle(C.S);
  State Later{C.S.Path, C.S.World};
  Later.World.Queued.finish();
  C.Ongoing.Unwritten.noteUnseenWrites(Later);
  const SaveAndRestore Uncaught(C.Ongoing.Exceptions.Awaited, false);
  LibraryCall Aside(C.Ongoing, Later, C.Callee, C.Details);
  const auto [Code, Closure] = capture(Aside, Callable);
  invoke(Aside, Later, Code, Closure, {});
  C.Mem.settle(Later);
}

void task(LibraryCall &C) {
  C.claimArguments();
  if (const SmallVector<Actual, 4> Given = forwarded(C, 1); Given.size() == 1)
    previewTask(C, C.Arguments[0].Type.element(), Given[0]);
  C.Result = C.Ongoing.Unseen.byLibrary(C.S, C.Callee, C.Details);
}

} // namespace cuptr::engine::handlers
