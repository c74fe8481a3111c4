# NCCL. A buffer that only the root uses is left out: other ranks may pass anything.

- status-type: [ncclResult_t]

- name: [ncclAllReduce, ncclAllGather, ncclReduceScatter, ncclAlltoAll]
  params: [sendbuff, recvbuff]
  device-reads: [sendbuff]
  device-writes: [recvbuff]
- name: [ncclSend, ncclReduce, ncclGather]
  params: [sendbuff]
  device-reads: [sendbuff]
- name: [ncclBroadcast, ncclScatter]
  params: [sendbuff, recvbuff]
  device-writes: [recvbuff]
- name: [ncclRecv, ncclBcast]
  params: [buff]
  device-writes: [buff]

# The last argument but one says where the scalar is.
- name: ncclRedOpCreatePreMulSum
  params: [_, scalar, _, residence]
  cases:
    - {if: residence == 0, device-reads: [scalar]}
    - {if: residence == 1, reads: [scalar]}
- name: [ncclCommRegister, ncclCommWindowRegister]
  params: [_, buff]
  ignores: [buff]

# Without virtual memory these two are cudaMalloc and cudaFree.
- name: ncclMemAlloc
  params: [ptr, size]
  allocate: {into: "*ptr", memory: device, bytes: size, align: 256, released-by: [ncclMemFree, cudaFree]}
- name: ncclMemFree
  params: [ptr]
  release: {pointer: ptr, as: cudaFree}
