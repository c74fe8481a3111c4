// nvcc needs no comma between the operands of inline assembly.
__device__ void store(unsigned *p, unsigned v) {
  asm volatile("st.global.u32 [%1], %0;" ::"r"(v) "l"(p) : "memory");
}
