// A PyTorch tensor, as the handlers see it. The object is the address of a
// description, which leads to a storage that its views share. Both are plain
// memory of the run's, so they merge and escape as any other does, and those of
// a parameter are unknowns that the path can test.
#pragma once

#include "checker/engine/library/handlers/Handlers.h"

namespace cuptr::engine::tensors {

/// Values of `c10::DeviceType`.
constexpr int64_t Cpu = 0, Cuda = 1;
/// Dimensions past this many are unknown.
constexpr int64_t MaxRank = 8;

/// How a tensor came to be where it is.
enum class Reason : uint8_t {
  Unstated,
  NoDevice,
  LostPinning,
  Downloaded,
  BlobWithNoDevice,
  BlobOnCuda
};

/// What a `TensorOptions` holds. Each is null if it is not given.
struct Options {
  const Value *Device = nullptr, *Dtype = nullptr, *Pinned = nullptr,
              *Why = nullptr;
};

using Sizes = llvm::SmallVector<const Poly *, 4>;

/// A scalar in a tensor's description.
struct Field {
  int64_t Offset;
  Scalar Type = {ir::TypeKind::Int, 8};
};

class Tensor {
public:
  static constexpr Scalar Code{ir::TypeKind::Int, 1},
      Flag{ir::TypeKind::Bool, 1, false};
  static constexpr Field Device{0, Code}, Dtype{1, Code}, Pinned{2, Flag},
      Why{3, Code}, Storage{8, {ir::TypeKind::Pointer, 8}},
      Offset{16}, ///< In elements.
      Contiguous{24, Flag}, Count{32}, Rank{40};
  /// A negative dimension counts from the end.
  Field size(int64_t Dimension) const { return extent(Dimension, 64); }
  Field stride(int64_t Dimension) const { return extent(Dimension, 256); }

  /// The tensor whose object lies at Address.
  static Tensor at(LibraryCall &C, const Value *Address);
  /// One of which nothing is known but what Given says.
  static Tensor unknown(LibraryCall &C, const Options &Given = {});
  /// Another description of the same elements.
  Tensor view() const;

  const Value *get(Field Part) const;
  void set(Field Part, const Value *V) const;
  void set(Field Part, const Poly *Number) const;
  /// A single polynomial, if need be a new unknown.
  const Poly *number(Field Part) const;
  /// Whether the path shows that Part has this value.
  bool has(Field Part, int64_t Wanted) const;
  Options options() const;

  /// Nothing unless the path decides the rank.
  std::optional<Sizes> sizes() const;
  std::optional<Sizes> strides() const;
  /// Strides are by default those of a contiguous tensor.
  void setShape(llvm::ArrayRef<const Poly *> Lengths,
                llvm::ArrayRef<const Poly *> Steps = {}) const;
  void copyShape(const Tensor &From) const;
  /// Keeps the sizes, and lays the elements out with no gaps.
  void makeContiguous() const;
  void forgetStrides() const;
  void forgetShape() const;

  /// Gives it new memory for its elements, where its options say.
  void allocate(Region::Filling Starts) const;
  /// Gives it memory that it does not own. Deleter is a callable's two words.
  void wrap(const Value *Data, llvm::ArrayRef<const Value *> Deleter) const;
  /// Makes room for its elements in the storage that it has.
  void grow() const;
  /// The start of the storage.
  const Value *base() const;
  /// The first element, as `data_ptr` gives it. ElementSize is 0 for `void`.
  const Value *data(int64_t ElementSize = 0) const;
  const Value *elementSize() const;
  const Value *count() const;
  /// Of all its elements.
  const Value *bytes() const;

  /// One more object has it, or one fewer.
  void retain() const;
  void drop() const;
  /// Something that is not followed shares the storage from here on.
  void share() const;
  /// Makes it the value of the call.
  void yield() const;

  LibraryCall &C;
  const Value *Description;
  const Value *Object = nullptr; ///< Where it was found, if anywhere.

private:
  Field extent(int64_t Dimension, int64_t Table) const;
  std::optional<int64_t> rank() const;
  void forget(int64_t Begin, int64_t End) const;
  const Value *newBlock(Region::Filling Starts) const;
  void addOwners(int64_t Change) const;
};

// Options.cpp

/// The class or enumeration that an argument is, or points to.
TypeRef typeOf(const Actual &Given);
bool isTensor(TypeRef Type);
bool isOptional(TypeRef Type);
bool isArrayRef(TypeRef Type);
/// Whether it is a device, a dtype, options, or an optional one of these.
bool isOption(TypeRef Type);
/// What the call's arguments from First on say. The later overrides.
Options optionsIn(LibraryCall &C, size_t First, Options Base = {});
/// What an optional holds. Held is null if it is certainly empty.
Actual unwrap(LibraryCall &C, const Actual &Optional);
/// Where V equals Wanted.
Guard equals(LibraryCall &C, const Value *V, int64_t Wanted);
bool isCertainly(LibraryCall &C, const Value *V, int64_t Wanted);
/// The argument for a parameter of this name, if it is given and is an integer
/// or a `Scalar` that holds one.
const Poly *integerNamed(LibraryCall &C, llvm::StringRef Parameter);
/// False if the call compares no devices or dtypes.
bool compareOptions(LibraryCall &C);

// Shapes.cpp

/// The elements of an `IntArrayRef`, if their number is known.
std::optional<Sizes> sizesIn(LibraryCall &C, const Actual &List);
/// Gives T the sizes in List, even if they are another tensor's of unknown
/// rank.
void shapeLike(const Tensor &T, const Actual &List);
/// The host's array of T's sizes or strides.
const Value *hostArrayOf(const Tensor &T, bool Strides);

// Work.cpp

/// The handle of the stream that PyTorch queues its work on.
const Value *currentStream(LibraryCall &C);

/// One of PyTorch's own operations. It is queued on the current stream if any
/// of its tensors is on the GPU, and is the host's work if none is.
void operate(LibraryCall &C, llvm::ArrayRef<Tensor> Read, const Tensor *Written,
             bool HostWaits = false);
/// The caching allocator may hand T's block to later work on the stream whose
/// handle lies at Place.
void recycle(const Tensor &T, const Value *Place);

} // namespace cuptr::engine::tensors
