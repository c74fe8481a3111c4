# cuBLASLt. A descriptor keeps each attribute in the slot of that attribute's number.

- name: [cublasLtMatmulDescCreate, cublasLtMatrixTransformDescCreate]
  params: [desc]
  create-handle: "*desc"
- name: [cublasLtMatmulDescSetAttribute, cublasLtMatrixTransformDescSetAttribute]
  params: [desc, attribute, buffer]
  reads: [buffer]
  assign: {into: desc@attribute, value: "*buffer"}
# These dereference nothing that the descriptor holds.
- name: cublasLtMatmulDescGetAttribute
  params: [desc]
  ignores: [desc]
- name: [cublasLtMatmulAlgoGetHeuristic, cublasLtMatmulAlgoCheck]
  params: [_, desc]
  ignores: [desc]

- name: cublasLtMatmul
  params: [_, desc, alpha, A, _, B, _, beta, C, _, D, _, _, workspace, workspaceBytes]
  # Slots 17 to 20 are the scales of A, B, C and D. Slot 21 receives the largest
  # element of D, and slot 36 its scale.
  device-reads: [A, B, desc@17, desc@18, desc@19, desc@20]
  device-writes: [D, desc@21, desc@36]
  cases:
    # Slot 2 is the pointer mode: host, device, device vectors, and a device vector
    # for alpha with beta either zero or on the host.
    - {if: desc@2 == 0, reads: [alpha, beta]}
    - {if: desc@2 == 1 or desc@2 == 2, device-reads: [alpha, beta]}
    - {if: desc@2 == 3, device-reads: [alpha]}
    - {if: desc@2 == 4, device-reads: [alpha], reads: [beta]}
    - {unless: desc@2 == 3 or *beta == 0, device-reads: [C]}
    # Slot 7 is the epilogue. Its bits select the bias, the bias's gradient, and the
    # auxiliary buffer.
    - {if: desc@7 & 4, device-reads: [desc@8]}
    - {if: desc@7 & 784, device-writes: [desc@8]}
    - {if: desc@7 & 128, device-writes: [desc@11, desc@24], device-reads: [desc@23]}
    - unless: workspaceBytes == 0
      device-writes: [workspace]
      requires: {pointer: workspace, align: 16}

- name: cublasLtMatrixTransform
  params: [_, desc, alpha, A, _, beta, B, _, C]
  device-writes: [C]
  cases:
    # Slot 1 is the pointer mode.
    - {if: desc@1 == 0, reads: [alpha, beta]}
    - {if: desc@1 > 0, device-reads: [alpha, beta]}
    - {unless: "*alpha == 0", device-reads: [A]}
    - {unless: "*beta == 0", device-reads: [B]}
