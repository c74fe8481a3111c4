# Functions that device code calls, and compiler built-ins.

# Atomics

- name:
    - "atomic{Add,Sub,Exch,Min,Max,Inc,Dec,And,Or,Xor,CAS}"
    - "atomic{Add,Sub,Exch,Min,Max,Inc,Dec,And,Or,Xor,CAS}_block"
    - "atomic{Add,Sub,Exch,Min,Max,Inc,Dec,And,Or,Xor,CAS}_system"
    - "__nv_atomic_fetch_{add,sub,min,max,and,or,xor}"
    - "__nv_atomic_{add,sub,min,max,and,or,xor,load_n,store_n,exchange_n}"
    - "__nv_atomic_{load,store,exchange,compare_exchange,compare_exchange_n}"
  params: [address]
  atomic: [address]

# Loads and stores with a cache hint

- name: [__ldg, __ldca, __ldcg, __ldcs, __ldcv, __ldlu, __builtin_nontemporal_load]
  params: [pointer]
  reads: [pointer]
- name: [__stwb, __stcg, __stcs, __stwt]
  params: [pointer]
  writes: [pointer]

# Mathematics with results behind pointers

- name: [sincos, sincosf, __sincosf, sincospi, sincospif]
  params: [x, sine, cosine]
  writes: [sine, cosine]
- name: [frexp, frexpf, modf, modff]
  params: [x, part]
  writes: [part]
- name: [remquo, remquof]
  params: [x, y, quotient]
  writes: [quotient]

# cuRAND. The state's position depends on the generator, so the declaration names it.

- name:
    - curand_init
    - curand
    - curand4
    - "curand_{uniform,normal,log_normal,poisson,discrete}"
    - "curand_{uniform,normal,log_normal,poisson,discrete}4"
    - "curand_{normal,log_normal}2"
    - "curand_{uniform,normal,log_normal}_double"
    - "curand_{uniform,normal,log_normal}{2,4}_double"
    - skipahead
    - skipahead_sequence
    - skipahead_subsequence
  writes: [state]

# Tensor cores and asynchronous copies

- name: "nvcuda::wmma::load_matrix_sync"
  params: [fragment, pointer]
  reads: [pointer]
- name: "nvcuda::wmma::store_matrix_sync"
  params: [pointer]
  writes: [pointer]
- name: __pipeline_memcpy_async
  params: [dst, src]
  reads: [src]
  writes: [dst]
# The overloads put these in different positions, and spell them differently.
- name: ["cooperative_groups::memcpy_async", "cuda::memcpy_async"]
  reads: [src, _src, __source]
  writes: [dst, _dst, __destination]

# Questions and hints

- name: [__isGlobal, __isShared, __isLocal, __isConstant, __isGridConstant, __isClusterShared, __isCtaShared]
  params: [pointer]
  inspects: [pointer]
- name: [__builtin_assume_aligned, __builtin_launder]
  params: [pointer]
  ignores: [pointer]
  returns: pointer
- name: [__builtin_expect, __builtin_expect_with_probability, __builtin_unpredictable]
  params: [value]
  returns: value
- name: [__builtin_prefetch, __cvta_generic_to_constant]
  params: [pointer]
  ignores: [pointer]
# The result goes to inline assembly, which may write through it at any time.
- name: [__cvta_generic_to_shared, __cvta_generic_to_global, __cvta_generic_to_local]
  params: [pointer]
  keeps: [pointer]
