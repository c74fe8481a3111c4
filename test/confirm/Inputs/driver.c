// Stands in for libcuda.so.1, so that host probes can be tested from end to end.
// Its device memory is address space that the host cannot touch.
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>

typedef unsigned long long Word;
static struct { Word Begin, Size; } Live[16];
static int Count;

int cuInit(unsigned Flags) { return 0; }
int cuDeviceGet(int *Device, int Ordinal) { return *Device = 0; }
int cuDeviceGetName(char *Name, int Size, int Device) { return !strcpy(Name, "mock"); }

int cuMemAlloc_v2(Word *Result, size_t Size) {
  *Result = Live[Count].Begin = (Word)mmap(0, Size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  Live[Count++].Size = Size;
  return 0;
}

int cuMemFree_v2(Word Address) {
  for (int I = 0; I < Count; ++I)
    if (Live[I].Begin == Address && Live[I].Size)
      return Live[I].Size = 0;
  return 1;
}

int cuMemcpyHtoD_v2(Word To, const void *From, size_t Size) { return 0; }

// Answers the attributes that the probes ask for, in their order.
int cuPointerGetAttributes(unsigned N, int *Attributes, void **Results, Word Address) {
  for (int I = 0; I < Count; ++I)
    if (Address - Live[I].Begin < Live[I].Size) {
      *(unsigned *)Results[0] = 2;
      *(Word *)Results[1] = I + 1;
      *(Word *)Results[3] = Live[I].Begin;
      *(Word *)Results[4] = Live[I].Size;
    }
  return 0;
}
