// The probes of Probes.h in C++, for the host and the device alike.
#pragma once
#pragma GCC system_header

#ifdef __CUDACC__
#include "Device.h"
#define CUPTR_BOTH __host__ __device__
#else
#define CUPTR_BOTH
#endif

#ifdef __CUDA_ARCH__
#define CUPTR_BY_SIDE(OnHost, OnDevice) OnDevice
#else
#define CUPTR_BY_SIDE(OnHost, OnDevice) OnHost
#endif

/// Lets a probe stand in a constexpr function.
#define CUPTR_THEN(Report, Result)                                             \
  (__builtin_is_constant_evaluated() ? (void)0 : Report, Result)

struct CUstream_st;

namespace cuptr_probe {

template <typename T> CUPTR_BOTH CuptrWord addressOf(T &Object) {
  return (CuptrWord) & reinterpret_cast<const volatile char &>(Object);
}

CUPTR_BOTH inline void report(int Claim, CuptrRole Role, CuptrWord Value) {
  CUPTR_BY_SIDE(CUPTR_TELL(Read, Claim, Role, Value),
                Role == CuptrPointer ? use(Claim, Value) : (void)0);
}

template <typename T>
CUPTR_BOTH void reportValue(int Claim, CuptrRole Role, T *Pointer, int) {
  report(Claim, Role, (CuptrWord)Pointer);
}
CUPTR_BOTH inline void reportValue(int Claim, CuptrRole Role, decltype(nullptr),
                                   int) {
  report(Claim, Role, 0);
}
/// A `CUdeviceptr`, or an iterator that consists of a pointer. Other sizes
/// occur where the probe stands in a pack expansion.
template <typename T>
CUPTR_BOTH void reportValue(int Claim, CuptrRole Role, const T &Value, long) {
  if (sizeof Value != sizeof(CuptrWord))
    return;
  CuptrWord Word = 0;
  for (unsigned Byte = 0; Byte < sizeof Word; ++Byte)
    ((char *)&Word)[Byte] = ((const char *)addressOf(Value))[Byte];
  report(Claim, Role, Word);
}

template <typename T> CUPTR_BOTH CuptrWord objectAt(T *Pointer, int) {
  return (CuptrWord)Pointer;
}
template <typename T> CUPTR_BOTH CuptrWord objectAt(const T &Object, long) {
  return addressOf(Object);
}

CUPTR_BOTH inline void reportField(int Claim, CuptrRole Role, CuptrWord Address,
                                   unsigned Size) {
  CUPTR_BY_SIDE(CUPTR_TELL(ReadAt, Claim, Role, Address, Size),
                useWordAt(Claim, Address));
}

template <typename T>
CUPTR_BOTH constexpr T &&value(int Claim, CuptrRole Role, T &&Operand) {
  return CUPTR_THEN(reportValue(Claim, Role, Operand, 0),
                    static_cast<T &&>(Operand));
}

/// By value, for a count may be a bit-field or a constant with no definition.
template <typename T>
CUPTR_BOTH constexpr T number(int Claim, CuptrRole Role, T Operand) {
  return CUPTR_THEN(report(Claim, Role, (CuptrWord)Operand), Operand);
}

template <typename T>
CUPTR_BOTH constexpr T &&address(int Claim, CuptrRole Role, T &&Operand) {
  return CUPTR_THEN(report(Claim, Role, addressOf(Operand)),
                    static_cast<T &&>(Operand));
}

template <typename T>
CUPTR_BOTH constexpr T &&field(int Claim, CuptrRole Role, unsigned Offset,
                               unsigned Size, T &&Operand) {
  return CUPTR_THEN(
      reportField(Claim, Role, objectAt(Operand, 0) + Offset, Size),
      static_cast<T &&>(Operand));
}

// The first versions of the stable ABI cannot tell.
template <typename T> bool hasStorage(const T &, long) { return true; }
template <typename T>
auto hasStorage(const T &Tensor, int) -> decltype(Tensor.has_storage()) {
  return Tensor.has_storage();
}

template <typename T> T &&tensor(int Claim, CuptrRole Role, T &&Operand) {
  if (Operand.defined() && hasStorage(Operand, 0))
    report(Claim, Role, (CuptrWord)Operand.data_ptr());
  return static_cast<T &&>(Operand);
}

template <typename T> CUPTR_BOTH T status(int Claim, T Status) {
  CUPTR_BY_SIDE(CUPTR_TELL(Return, Claim, (int)Status), (void)Claim);
  return Status;
}

// A stream, or the runtime's or the driver's configuration of a launch.
template <typename T> T streamIn(T Stream, long) { return Stream; }
template <typename T> auto streamIn(T Config, int) -> decltype(Config->stream) {
  return Config->stream;
}
template <typename T>
auto streamIn(T Wrapper, int) -> decltype(Wrapper.stream()) {
  return Wrapper.stream();
}
template <typename T>
auto streamIn(T Config, int) -> decltype(Config->hStream) {
  return Config->hStream;
}

/// Default is what a null stream means in the caller's file.
template <typename T> CuptrWord handleOf(T Stream, CuptrWord Default) {
  const CuptrWord Given = (CuptrWord)streamIn(Stream, 0);
  return Given ? Given : Default;
}

template <typename T>
CUPTR_BOTH T *stream(int Claim, CuptrWord Default, T *Stream) {
  CUPTR_BY_SIDE(CUPTR_TELL(BeginLaunch, Claim, handleOf(Stream, Default), 0),
                (void)(Claim + Default));
  return Stream;
}

/// For a class that converts to its stream.
CUPTR_BOTH inline CUstream_st *stream(int Claim, CuptrWord Default,
                                      CUstream_st *Stream) {
  return stream<CUstream_st>(Claim, Default, Stream);
}

/// A temporary that lives as long as the expression that launches.
struct Launch {
  enum Start { Now, Deferred, AtStream, InTorchStream };

  CUPTR_BOTH Launch(int Claim, Start When, CuptrWord Default) : Claim(Claim) {
    if (When != AtStream)
      CUPTR_BY_SIDE(CUPTR_TELL(BeginLaunch, Claim, Default, When == Deferred),
                    (void)Default);
  }
  CUPTR_BOTH ~Launch() { CUPTR_BY_SIDE(CUPTR_TELL(EndLaunch, Claim), (void)0); }

  int Claim;
};

/// The same, for one of two calls that are not ordered.
struct Job {
  enum Turn { Earlier, Later };

  CUPTR_BOTH Job(int Claim, Turn Which, Launch::Start When, CuptrWord Default)
      : Claim(Claim), Which(Which) {
    if (When != Launch::AtStream)
      CUPTR_BY_SIDE(
          CUPTR_TELL(BeginJob, Claim, Which, Default,
                     When == Launch::Now ? CuptrPlainStream : CuptrTorchStream),
          (void)Default);
  }
  CUPTR_BOTH ~Job() {
    CUPTR_BY_SIDE(CUPTR_TELL(EndJob, Claim, Which), (void)0);
  }

  int Claim;
  Turn Which;
};

template <typename T>
CUPTR_BOTH T *jobStream(int Claim, Job::Turn Which, bool IsHandle,
                        CuptrWord Default, T *Stream) {
  CUPTR_BY_SIDE(CUPTR_TELL(BeginJob, Claim, Which, handleOf(Stream, Default),
                           IsHandle ? CuptrBlasStream : CuptrPlainStream),
                (void)(Claim + Which + IsHandle + Default));
  return Stream;
}

/// For a class that converts to its stream.
CUPTR_BOTH inline CUstream_st *jobStream(int Claim, Job::Turn Which,
                                         bool IsHandle, CuptrWord Default,
                                         CUstream_st *Stream) {
  return jobStream<CUstream_st>(Claim, Which, IsHandle, Default, Stream);
}

/// For a variable of the device's, whose address the host does not know.
CUPTR_BOTH inline void within(int Claim, CuptrWord Begin, CuptrWord Size) {
  CUPTR_BY_SIDE((void)(Claim + Begin + Size), setBounds(Claim, Begin, Size));
}

template <typename T> CUPTR_BOTH T length(int Claim, CuptrWord Unit, T Count) {
  within(Claim, 0, Unit * Count);
  return Count;
}

/// Size is zero if a probe on the length has told it.
template <typename T> CUPTR_BOTH T *block(int Claim, CuptrWord Size, T *Made) {
  if (Size)
    within(Claim, 0, Size);
  CUPTR_BY_SIDE((void)0, allocated(Claim, (CuptrWord)Made));
  return Made;
}

/// Kind is a cuptr::ValueKind.
template <typename T> struct Element {
  enum { Kind = __is_class(T) || __is_union(T) ? 0 : 1, Size = sizeof(T) };
};
template <> struct Element<float> {
  enum { Kind = 2, Size = sizeof(float) };
};
template <> struct Element<double> {
  enum { Kind = 2, Size = sizeof(double) };
};
template <typename T> struct Element<T *> {
  enum { Kind = 3, Size = sizeof(T *) };
};
template <typename T, decltype(sizeof 0) Length>
struct Element<T[Length]> : Element<T> {};

/// Reports the life of a variable.
struct Lifetime {
  CUPTR_BOTH Lifetime() : Claim(-1), Begin(0) {}
  template <typename T>
  CUPTR_BOTH Lifetime(int Claim, const volatile T &Variable)
      : Claim(Claim), Begin(addressOf(Variable)) {
    const CuptrObject Object = {Begin, sizeof(T), Element<T>::Kind,
                                Element<T>::Size};
    CUPTR_BY_SIDE(
        CUPTR_TELL(Declare, Claim, &Object),
        mention(Claim, CuptrMailbox::CuptrDeclared, Begin, Object.Size));
  }
  CUPTR_BOTH ~Lifetime() {
    CUPTR_BY_SIDE(CUPTR_TELL(Expire, Claim, Begin),
                  mention(Claim, CuptrMailbox::CuptrExpired, Begin, 0));
  }

  int Claim;
  CuptrWord Begin;
};

template <typename T> static int global(int Claim, const volatile T &Variable) {
  const CuptrObject Object = {addressOf(Variable), sizeof(T), Element<T>::Kind,
                              Element<T>::Size};
  return CUPTR_TELL(Declare, Claim, &Object), 0;
}

template <typename T> static int type(int Claim) {
  return CUPTR_TELL(DeclareType, Claim, __PRETTY_FUNCTION__), 0;
}

} // namespace cuptr_probe

#define CUPTR_VALUE(Claim, Role, ...)                                          \
  ::cuptr_probe::value(Claim, Cuptr##Role, (__VA_ARGS__))
#define CUPTR_NUMBER(Claim, Role, ...)                                         \
  ::cuptr_probe::number(Claim, Cuptr##Role, (__VA_ARGS__))
/// `0` and `NULL` convert to a pointer only as long as they are literals.
#define CUPTR_NULL(Claim, Role, ...) CUPTR_VALUE(Claim, Role, nullptr)
#define CUPTR_ADDRESS(Claim, Role, ...)                                        \
  ::cuptr_probe::address(Claim, Cuptr##Role, (__VA_ARGS__))
#define CUPTR_FIELD(Claim, Role, Offset, Size, ...)                            \
  ::cuptr_probe::field(Claim, Cuptr##Role, Offset, Size, (__VA_ARGS__))
#define CUPTR_TENSOR(Claim, Role, ...)                                         \
  ::cuptr_probe::tensor(Claim, Cuptr##Role, (__VA_ARGS__))
#define CUPTR_STATUS(Claim, ...) ::cuptr_probe::status(Claim, __VA_ARGS__)

// The driver's handles for the two default streams.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CUPTR_DEFAULT_STREAM 2
#else
#define CUPTR_DEFAULT_STREAM 0
#endif
#define CUPTR_STREAM(Claim, ...)                                               \
  ::cuptr_probe::stream(Claim, CUPTR_DEFAULT_STREAM, (__VA_ARGS__))
#define CUPTR_LAUNCH(Claim, When, ...)                                         \
  (::cuptr_probe::Launch(Claim, ::cuptr_probe::Launch::When,                   \
                         CUPTR_DEFAULT_STREAM),                                \
   __VA_ARGS__)
#define CUPTR_JOB(Claim, Which, When, ...)                                     \
  (::cuptr_probe::Job(Claim, ::cuptr_probe::Job::Which,                        \
                      ::cuptr_probe::Launch::When, CUPTR_DEFAULT_STREAM),      \
   __VA_ARGS__)
#define CUPTR_JOB_STREAM(Claim, Which, IsHandle, ...)                          \
  ::cuptr_probe::jobStream(Claim, ::cuptr_probe::Job::Which, IsHandle,         \
                           CUPTR_DEFAULT_STREAM, (__VA_ARGS__))
#define CUPTR_WITHIN(Claim, Name, ...)                                         \
  (::cuptr_probe::within(Claim, ::cuptr_probe::addressOf(Name), sizeof Name),  \
   __VA_ARGS__)
#define CUPTR_LENGTH(Claim, Unit, ...)                                         \
  ::cuptr_probe::length(Claim, Unit, (__VA_ARGS__))
#define CUPTR_BLOCK(Claim, Size, ...)                                          \
  ::cuptr_probe::block(Claim, Size, (__VA_ARGS__))

#define CUPTR_PASTE(A, B) A##B
#define CUPTR_UNIQUE(Count) CUPTR_PASTE(CuptrProbe, Count)
#define CUPTR_LOCAL(Claim, Name)                                               \
  ::cuptr_probe::Lifetime CUPTR_UNIQUE(__COUNTER__)(Claim, Name);
/// For a parameter pack, which may be empty.
#define CUPTR_LOCALS(Claim, Name)                                              \
  ::cuptr_probe::Lifetime CUPTR_UNIQUE(__COUNTER__)[] = {{}, {Claim, Name}...};
#define CUPTR_AT_START(...)                                                    \
  __attribute__((unused)) static const int CUPTR_UNIQUE(__COUNTER__) =         \
      __VA_ARGS__;
#define CUPTR_GLOBAL(Claim, Name)                                              \
  CUPTR_AT_START(::cuptr_probe::global(Claim, Name))
#define CUPTR_TYPE(Claim, Name)                                                \
  CUPTR_AT_START(::cuptr_probe::type<decltype(Name)>(Claim))
