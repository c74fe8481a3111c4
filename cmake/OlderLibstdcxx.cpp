// A packaged module shares libstdc++ with the clang-tidy that loads it, which
// may have an older one than the build's. This supplies the two functions that
// newer headers call. scripts/packaging/check-portable fails if there are more.

#include <cstdlib>
#include <string>

#if _GLIBCXX_RELEASE >= 13
template void std::string::_M_replace_cold(char *, size_t, const char *, size_t,
                                           size_t);
#endif

[[gnu::visibility("hidden"), noreturn]] void
throwBadArrayLength() asm("_ZSt28__throw_bad_array_new_lengthv");

void throwBadArrayLength() { std::abort(); }
