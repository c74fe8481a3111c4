// What the probes in a program and the probe library say to each other. This
// is C, and includes nothing, since it stands at the top of the user's files.
#pragma once

typedef unsigned long long CuptrWord;

/// As cuptr::Reading::Role, with the values that only probes produce.
enum CuptrRole {
  CuptrPointer,
  CuptrWidth,
  CuptrRows,
  CuptrPitch,
  CuptrOffset,
  CuptrKind,
  CuptrKernel,
  CuptrParams,
  CuptrExtra,
  CuptrHandle,
  CuptrReceiver,
  CuptrRival,
  CuptrReleased, ///< A pointer that is about to be released.
  CuptrRoles
};

/// How the stream of a call is found.
enum CuptrStreamSource {
  CuptrPlainStream,
  CuptrBlasStream, ///< The word is a cuBLAS handle, which has it.
  CuptrTorchStream ///< It is PyTorch's current one.
};

/// What fills memory that the program has yet to write.
enum { CuptrPoison = 0xCB };

enum CuptrSpace {
  CuptrGlobal = 1,
  CuptrShared = 2,
  CuptrLocal = 4,
  CuptrConstant = 8
};

/// A variable or a block of the heap.
struct CuptrObject {
  CuptrWord Begin, Size;
  /// A cuptr::ValueKind and a size: the variable's, or its elements'.
  unsigned Kind, ElementSize;
};

/// Device code cannot tell what an address is, so it asks the host, and waits.
/// The evidence is thus on disk before the access that destroys the context.
struct CuptrMailbox {
  enum CuptrState { CuptrIdle, CuptrAsked, CuptrAnswered } State;
  unsigned Reached;

  enum CuptrEvent {
    CuptrUsed,
    CuptrDeclared,
    CuptrExpired,
    CuptrOutside, ///< Address is an offset from a variable of Size bytes.
    CuptrAllocated
  } Event;
  unsigned Space, Block[3], Thread[3];
  CuptrWord Address, Size, Grid;

  enum CuptrReply { CuptrGoOn, CuptrSettled, CuptrStop } Reply;
  /// Addresses about which there is no need to ask again.
  CuptrWord ClearedBegin, ClearedEnd;
};

enum { CuptrClearedRanges = 16 };

/// One claim's state in device memory.
struct CuptrWatch {
  struct CuptrMailbox *Box; ///< Null outside the claim's launches.
  /// Addresses in other spaces are of no interest, nor are multiples of a
  /// nonzero Align.
  unsigned Spaces, Align;
  unsigned FirstThreadOnly;
  /// What device code can decide for itself, about Width bytes.
  enum CuptrTest {
    CuptrAsk,
    CuptrInVariable, ///< The one at Begin.
    CuptrInDynamicShared,
    CuptrIsPoisoned
  } Test;
  unsigned Width;
  CuptrWord Begin, Size;
  /// What to do if the host does not answer.
  unsigned Unanswered;
  unsigned Lock, Reached, Reply, NextCleared;
  /// Added to each address, so that the compiler can assume nothing of it.
  CuptrWord Zero;
  CuptrWord Cleared[CuptrClearedRanges][2];
};

enum { CuptrWatchedBlocks = 16 };

struct CuptrBlocks {
  CuptrWord Count, Size, Addresses[CuptrWatchedBlocks];
};

/// Calls into the CUDA runtime that one translation unit is linked with. Each
/// yields zero on failure.
struct CuptrModule {
  CuptrWord (*Watches)(void);
  CuptrWord (*Function)(CuptrWord Kernel);
  const char *(*ErrorName)(int Status);
  int (*PoisonSharedMemory)(void);
  /// One more than the number of these blocks of the device's heap that are
  /// still allocated.
  unsigned (*CountLiveBlocks)(const struct CuptrBlocks *Blocks);
};

struct CuptrLibrary {
  void (*AddModule)(const struct CuptrModule *Module);
  void (*Read)(int Claim, int Role, CuptrWord Value);
  void (*ReadAt)(int Claim, int Role, CuptrWord Address, unsigned Size);
  void (*Return)(int Claim, int Status);
  void (*Declare)(int Claim, const struct CuptrObject *Object);
  void (*Expire)(int Claim, CuptrWord Address);
  void (*DeclareType)(int Claim, const char *Signature);
  /// Deferred: the launch is recorded in a graph, and runs at another time.
  void (*BeginLaunch)(int Claim, CuptrWord Stream, int Deferred);
  void (*EndLaunch)(int Claim);
  /// Around each of two calls that are not ordered.
  void (*BeginJob)(int Claim, int IsLater, CuptrWord Stream,
                   enum CuptrStreamSource Source);
  void (*EndJob)(int Claim, int IsLater);
};
