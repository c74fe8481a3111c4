# cuSPARSE handles; cusparse-routines.yaml has the routines.

- status-type: [cusparseStatus_t]

- name: cusparseCreate
  params: [handle]
  create-handle: "*handle"
- name: cusparseSetPointerMode
  params: [handle, mode]
  set-pointer-mode: {handle: handle, device: mode}
- name: cusparseGetPointerMode
  params: [handle, mode]
  assign: {into: "*mode", value: handle@0}
# Failure is the answer when the matrix has a zero pivot. The position may be on either side.
- name: "cusparseX*_zeroPivot"
  ignores: [handle]
  returns: unknown
