# CUTLASS's templates are followed by their code, down to these, which are PTX with a predicate.

- name: cutlass::arch::global_load::global_load
  params: [fragment, pointer, predicate]
  cases:
    - {unless: predicate == 0, device-reads: [pointer]}
- name: cutlass::arch::global_store::global_store
  params: [fragment, pointer, predicate]
  cases:
    - {unless: predicate == 0, device-writes: [pointer]}
- name: "cutlass::arch::{cp_async::cp_async,cp_async_zfill::cp_async_zfill}"
  params: [shared, pointer, predicate]
  cases:
    - {unless: predicate == 0, device-reads: [pointer], device-writes: [shared]}
