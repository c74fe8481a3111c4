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
auto streamIn(T Config, int) -> decltype(Config->hStream) {
  return Config->hStream;
}

template <typename T> CUPTR_BOTH T stream(int Claim, T Stream) {
  CUPTR_BY_SIDE(
      CUPTR_TELL(BeginLaunch, Claim, (CuptrWord)streamIn(Stream, 0), 0),
      (void)Claim);
  return Stream;
}

/// A temporary that lives as long as the expression that launches.
struct Launch {
  enum Start { Now, Deferred, AtStream };

  CUPTR_BOTH Launch(int Claim, Start When) : Claim(Claim) {
    if (When != AtStream)
      CUPTR_BY_SIDE(CUPTR_TELL(BeginLaunch, Claim, 0, When == Deferred),
                    (void)0);
  }
  CUPTR_BOTH ~Launch() { CUPTR_BY_SIDE(CUPTR_TELL(EndLaunch, Claim), (void)0); }

  int Claim;
};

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
#define CUPTR_STATUS(Claim, ...) ::cuptr_probe::status(Claim, __VA_ARGS__)
#define CUPTR_STREAM(Claim, ...) ::cuptr_probe::stream(Claim, (__VA_ARGS__))
#define CUPTR_LAUNCH(Claim, When, ...)                                         \
  (::cuptr_probe::Launch(Claim, ::cuptr_probe::Launch::When), __VA_ARGS__)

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
