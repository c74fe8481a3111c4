- name: cudaFree
  params: [pointer, stream]
- name: cudaMemcpy
  params: [dst, src, kind, count]
  copy: {to: dst, from: src, bytes: count, kind: kind}
- name: cudaMemcpy3D
  params: [p]
  copy: {to: p->destination.ptr}
