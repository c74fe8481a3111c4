# cuSOLVER; cusolver-routines.yaml has the routines. Those whose names end in
# `Host` take host memory, and those of cuSOLVERMg take host tables.

- status-type: [cusolverStatus_t]
