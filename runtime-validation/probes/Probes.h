// The probes that `cuptr confirm` puts into a copy of a program. Each evaluates
// its operand once and yields it unchanged. They only report values: what those
// mean is for the probe library, without which they do nothing. C or C++11.
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C++" {
#endif

#include "Interface.h"

// Declared under names of our own, because the libc headers must not be read
// before the program has chosen its feature macros.
void *cuptrOpen(const char *, int) __asm__("dlopen");
void *cuptrFind(void *, const char *) __asm__("dlsym");
char *cuptrGetenv(const char *) __asm__("getenv");

static const struct CuptrLibrary *CuptrLoaded;

/// Runs before the constructors of the program's own globals.
__attribute__((constructor(101))) static void cuptrLoad(void) {
  const char *Path = cuptrGetenv("CUPTR_LIBRARY");
  void *Library = Path ? cuptrOpen(Path, /*RTLD_NOW*/ 2) : 0;
  void *Start = Library ? cuptrFind(Library, "cuptrStart") : 0;
  if (Start)
    CuptrLoaded = ((const struct CuptrLibrary *(*)(void))Start)();
}

#define CUPTR_TELL(Entry, ...)                                                 \
  (CuptrLoaded ? CuptrLoaded->Entry(__VA_ARGS__) : (void)0)

/// A probe in a macro's body speaks for one use of the macro.
#define CUPTR_ON_LINES(Claim, First, Last)                                     \
  (__LINE__ >= First && __LINE__ <= Last ? Claim : -1)

#ifdef __cplusplus
#include "Templates.h"
} // extern "C++"
#else

#define CUPTR_PASS(Report, ...)                                                \
  __extension__({                                                              \
    __auto_type CuptrValue = (__VA_ARGS__);                                    \
    Report;                                                                    \
    CuptrValue;                                                                \
  })
#define CUPTR_VALUE(Claim, Role, ...)                                          \
  CUPTR_PASS(CUPTR_TELL(Read, Claim, Cuptr##Role, (CuptrWord)CuptrValue),      \
             __VA_ARGS__)
#define CUPTR_NUMBER CUPTR_VALUE
#define CUPTR_NULL CUPTR_VALUE
#define CUPTR_ADDRESS(Claim, Role, ...)                                        \
  (*CUPTR_VALUE(Claim, Role, &(__VA_ARGS__)))
#define CUPTR_FIELD(Claim, Role, Offset, Size, ...)                            \
  CUPTR_PASS(CUPTR_TELL(ReadAt, Claim, Cuptr##Role,                            \
                        (CuptrWord)CuptrValue + Offset, Size),                 \
             __VA_ARGS__)
#define CUPTR_STATUS(Claim, ...)                                               \
  CUPTR_PASS(CUPTR_TELL(Return, Claim, CuptrValue), __VA_ARGS__)

#endif
