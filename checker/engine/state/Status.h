// What a path has done to a region, its contents aside. Each domain has its own
// join. Guards include the path on which they were set.
#pragma once

#include "checker/engine/state/Region.h"

namespace cuptr::engine {

struct Download;

/// Two paths that meet.
struct Meeting {
  Guards &Logic;
  Guard Mine, Theirs;

  /// What holds afterwards, if A held on my path and B on theirs.
  Guard join(Guard A, Guard B) const {
    return A == B ? A
                  : Logic.either(Logic.both(A, Mine), Logic.both(B, Theirs));
  }
};

struct Liveness {
  Guard ReleasedWhen = Never;
  Site Release;
  llvm::StringRef Releaser; ///< Empty at the end of a variable's scope.

  void join(const Liveness &Other, const Meeting &Paths);
};

/// Whether kernels can use pageable memory after all.
struct Registration {
  Guard Maybe = Never, Surely = Never;
  const Loss *Why = nullptr;
  /// The program has asked CUDA what kind the memory is, and may act on that.
  bool Inspected = false;
  /// What is known where one call alone has registered memory in the region.
  struct Detail {
    const Poly *Context = nullptr;
    const Poly *Begin = nullptr, *End = nullptr; ///< Offsets, if known.

    bool operator==(const Detail &) const = default;
  } Only;
  /// A part that does not start the region was registered.
  bool InParts = false;

  void join(const Registration &Other, const Meeting &Paths);
  bool covers(const Registration &Other) const;
};

/// What is no longer known of a region.
struct Escape {
  /// Set once a pointer to it was lost, so that its contents may change unseen.
  const Loss *Why = nullptr;
  bool OffsetsUnknown = false, SizeUnknown = false;

  void join(const Escape &Other);
  bool covers(const Escape &Other) const;
};

/// The bytes of device or shared memory that something may have written.
struct Filling {
  Range Bytes{Range::Max, Range::Min};

  void join(const Filling &Other) { Bytes = Bytes.join(Other.Bytes); }
};

/// Who has to release a block of CUDA memory.
struct Custody {
  /// In the order in which one prevails over another.
  enum Step : uint8_t {
    None, ///< This path has not allocated it.
    Lost,
    Held,
    Entrusted ///< Code that is not followed may release it.
  } Stage = None;
  /// The function by whose end, or that of an iteration, it was lost.
  const Activation *LostIn = nullptr;

  void join(const Custody &Other) {
    if (Stage < Other.Stage)
      *this = Other;
  }
};

/// What helps to word a message, or to find a kernel. Either path's will do.
struct Remarks {
  llvm::StringRef Text; ///< The source that was copied or compiled into it.
  /// Where an allocation replaced a copy of this null or unset pointer.
  Site MissedAllocation;
  llvm::StringRef MissedAllocator;
  /// The latest copy into it of device memory that was never written.
  const Download *Garbage = nullptr;

  void join(const Remarks &Other);
};

struct Status {
  const Region *Of = nullptr;
  Liveness Life;
  Registration Registered;
  Escape Lost;
  Filling Filled;
  Custody Owned;
  Remarks Noted;

  void join(const Status &Other, const Meeting &Paths);
};

/// What a path has done to the process as a whole.
struct Runtime {
  /// Work may be being recorded into a graph, and run later.
  bool Recording = false;
  /// The current context, and the one under it on the stack: a handle, or for a
  /// primary context the device's number plus one. Null if unknown.
  const Poly *Context = nullptr, *Previous = nullptr;
  /// An unknown pointer was registered. It may be any escaped region that has a
  /// lower id.
  unsigned RegisteredBelow = 0;
  const Loss *WhyRegistered = nullptr;
  /// The blocks with lower ids are marked as written, and as entrusted, by code
  /// that was not followed. This spares going through them again.
  unsigned WrittenBelow = 0, ReleasedBelow = 0;
  Disturbance Disturbed = Disturbance::None;
  const Loss *WhyDisturbed = nullptr;

  void join(const Runtime &Other);
  void forgetContext() { Context = Previous = nullptr; }
  void disturb(Disturbance Reach, const Loss *Why);
};

} // namespace cuptr::engine
