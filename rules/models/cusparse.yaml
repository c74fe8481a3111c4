# cuSPARSE handles; cusparse-routines.yaml has the routines.

- status-type: [cusparseStatus_t]

- name: cusparseCreate
  params: [handle]
  create-handle: "*handle"
- name: cusparseSetPointerMode
  params: [handle, mode]
  set-pointer-mode: {handle: handle, device: mode}
# These leave the pointer mode as it is.
- name: [cusparseSetStream, cusparseGetStream, cusparseGetPointerMode]
  params: [handle]
  ignores: [handle]
# Failure is the answer when the matrix has a zero pivot.
- name: "cusparseX*_zeroPivot"
  returns: unknown
