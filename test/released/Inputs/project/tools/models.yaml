- name: pool::take
  params: [bytes]
  allocate: {into: return, memory: device, bytes: bytes, align: 256, released-by: [pool::give]}
- name: pool::give
  params: [block]
  release: {pointer: block}
- name: [upload, "upload_{async,now}"]
  params: [to, from, bytes]
  copy: {to: to, from: from, bytes: bytes, to-memory: device, from-memory: host}
- name: scale_on_device
  params: [values, _]
  device-writes: [values]
