// Preloaded where a claim is about the extent of a block of the host's heap,
// which glibc knows only roughly and only from the block's start.
#include "runtime-validation/probes/Interface.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>
#include <mutex>
#include <pthread.h>

// NOLINTBEGIN(readability-identifier-naming): these are glibc's names.
extern "C" {
void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);
void __libc_free(void *);
}

namespace {

std::mutex Lock;
/// Sizes by address. Never destroyed, as blocks are freed to the very end.
std::map<CuptrWord, size_t> *Blocks;
/// The table's own nodes come from the heap too.
__attribute__((tls_model("initial-exec"))) thread_local bool InTable;

template <typename Action> void withTable(Action Do) {
  if (InTable)
    return;
  InTable = true;
  {
    const std::lock_guard<std::mutex> Held(Lock);
    if (!Blocks)
      Blocks = new std::map<CuptrWord, size_t>;
    Do(*Blocks);
  }
  InTable = false;
}

void *remember(void *Block, size_t Size) {
  if (Block)
    withTable(
        [&](auto &Table) { Table[reinterpret_cast<CuptrWord>(Block)] = Size; });
  return Block;
}

void forget(void *Block) {
  if (Block)
    withTable(
        [&](auto &Table) { Table.erase(reinterpret_cast<CuptrWord>(Block)); });
}

__attribute__((constructor)) void surviveForks() {
  pthread_atfork([] { Lock.lock(), InTable = true; },
                 [] { InTable = false, Lock.unlock(); },
                 [] { InTable = false, Lock.unlock(); });
}

} // namespace

extern "C" {

void *malloc(size_t Size) noexcept {
  void *Block = __libc_malloc(Size);
  // An entry that was never set must not look like the pointer that was there.
  if (Block)
    std::memset(Block, 0xA5, std::min<size_t>(Size, 4096));
  return remember(Block, Size);
}

void *calloc(size_t Count, size_t Size) noexcept {
  return remember(__libc_calloc(Count, Size), Count * Size);
}

void *realloc(void *Block, size_t Size) noexcept {
  forget(Block);
  return remember(__libc_realloc(Block, Size), Size);
}

void *aligned_alloc(size_t Align, size_t Size) noexcept {
  return remember(__libc_memalign(Align, Size), Size);
}

int posix_memalign(void **Result, size_t Align, size_t Size) noexcept {
  if (Align < sizeof(void *) || (Align & (Align - 1)))
    return EINVAL;
  void *Block = aligned_alloc(Align, Size);
  if (Block)
    *Result = Block;
  return Block ? 0 : ENOMEM;
}

void free(void *Block) noexcept {
  forget(Block);
  __libc_free(Block);
}
// NOLINTEND(readability-identifier-naming)

bool cuptrHeapBlock(CuptrWord Address, CuptrObject *Block) {
  withTable([&](auto &Table) {
    if (auto After = Table.upper_bound(Address); After != Table.begin())
      *Block = {std::prev(After)->first, std::prev(After)->second, 0, 0};
  });
  return Address - Block->Begin < Block->Size;
}

} // extern "C"
