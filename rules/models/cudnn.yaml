# cuDNN's descriptors; cudnn-routines.yaml has the routines.

- status-type: [cudnnStatus_t]

# A dropout descriptor holds on to the generator's states, in slot 1.
- name: cudnnCreateDropoutDescriptor
  params: [desc]
  create-handle: "*desc"
- name: [cudnnSetDropoutDescriptor, cudnnRestoreDropoutDescriptor]
  params: [desc, _, _, states, bytes]
  assign: {into: desc@1, value: states}
  cases:
    - {unless: bytes == 0, device-writes: [states]}

# A variant pack may hold host pointers too, for tensors that are passed by value.
- name: cudnnBackendSetAttribute
  params: [_, _, _, _, elements]
  reads: [elements]
  keeps: [elements]
# Working programs see these fail, and try another engine.
- name: [cudnnBackendFinalize, cudnnGetConvolutionForwardWorkspaceSize,
         "cudnnGetConvolutionBackward{Data,Filter}WorkspaceSize"]
  returns: unknown
