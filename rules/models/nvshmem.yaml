# NVSHMEM, on the host and in kernels. A remote operand must lie in the symmetric heap;
# a local one may be anything that the caller, or the library for it, can reach.

- name: nvshmem_malloc
  params: [size]
  allocate: {into: return, memory: device, bytes: size, align: 16, released-by: [nvshmem_free]}
- name: nvshmem_calloc
  params: [count, size]
  allocate:
    into: return
    memory: device
    bytes: count * size
    align: 16
    released-by: [nvshmem_free]
- name: nvshmem_align
  params: [alignment, size]
  allocate: {into: return, memory: device, bytes: size, released-by: [nvshmem_free]}
- name: nvshmem_free
  params: [pointer]
  release: {pointer: pointer}

- name: ["nvshmem{,x}_{,i}put*", "nvshmem{,x}_*_{,i}put{,_*}"]
  params: [dest, source]
  device-writes: [dest]
  any-reads: [source]
  requires: {pointer: dest, released-by: nvshmem_free}
  keeps: [dest]
- name: ["nvshmem{,x}_{,i}get{mem,8,16,32,64,128}*", "nvshmem{,x}_*_{,i}get{,_nbi*,_block,_warp,_on_stream}"]
  params: [dest, source]
  any-writes: [dest]
  device-reads: [source]
  requires: {pointer: source, released-by: nvshmem_free}
- name:
    - "nvshmem{,x}_*_[pg]{,_on_stream}"
    - "nvshmem_*_atomic_*"
    - "nvshmem{,x}_*_wait_until*"
    - "nvshmem_*_test{,_*}"
    - "nvshmemx_signal_op{,_on_stream}"
    - nvshmem_signal_fetch
  params: [target]
  device-writes: [target]
  requires: {pointer: target, released-by: nvshmem_free}
  keeps: [target]
- name: "nvshmem{,x}*_{alltoall,fcollect,reduce}*"
  params: [team, dest, source]
  device-writes: [dest]
  device-reads: [source]
  requires:
    - {pointer: dest, released-by: nvshmem_free}
    - {pointer: source, released-by: nvshmem_free}
# The root of a broadcast alone reads the source.
- name: "nvshmem{,x}*_broadcast*"
  params: [team, dest]
  device-writes: [dest]
  requires: {pointer: dest, released-by: nvshmem_free}

# The result is another device's memory, or null.
- name: nvshmem_ptr
  params: [pointer]
  keeps: [pointer]
- name: nvshmemx_buffer_register
  params: [pointer]
  register: pointer
- name: nvshmemx_buffer_unregister
  params: [pointer]
  ignores: [pointer]
- name: nvshmemx_collective_launch
  params: [func, gridDim, blockDim, args]
  launch: {kernel: func, params: args, block: blockDim}
- name: nvshmemx_collective_launch_query_gridsize
  params: [func, _, args]
  ignores: [func, args]
