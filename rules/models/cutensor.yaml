# cuTENSOR 1 and 2, by their declarations' parameter names. Scalars are the host's, and
# an operand whose scalar is zero is not read.

- status-type: [cutensorStatus_t]

- name: [cutensorPermute, cutensorPermutation]
  reads: [alpha]
  device-writes: [B]
  cases:
    - {unless: "*alpha == 0", device-reads: [A]}
- name: ["cutensorElementwise{Binary,Trinary}", "cutensorElementwise{Binary,Trinary}Execute"]
  reads: [alpha, beta, gamma]
  device-writes: [D]
  cases:
    - {unless: "*alpha == 0", device-reads: [A]}
    - {unless: "*beta == 0", device-reads: [B]}
    - {unless: "*gamma == 0", device-reads: [C]}
- name: [cutensorContract, cutensorContraction, cutensorReduce, cutensorReduction]
  reads: [alpha, beta]
  device-writes: [D]
  cases:
    - {unless: "*alpha == 0", device-reads: [A, B]}
    - {unless: "*beta == 0", device-reads: [C]}
    - unless: workspaceSize == 0
      device-writes: [workspace]
      requires: {pointer: workspace, align: 128}
- name: cutensorContractTrinary
  reads: [alpha, beta]
  device-writes: [E]
  cases:
    - {unless: "*alpha == 0", device-reads: [A, B, C]}
    - {unless: "*beta == 0", device-reads: [D]}
    - unless: workspaceSize == 0
      device-writes: [workspace]
      requires: {pointer: workspace, align: 128}
# Each operand is a host array with a device pointer for each block.
- name: cutensorBlockSparseContract
  reads: [alpha, beta, A, B, D]
  device-reads: ["A[0]", "B[0]"]
  device-writes: ["D[0]", workspace]
- name: [cutensorCreateTensorDescriptor, cutensorInitTensorDescriptor]
  reads: [extent, stride]
