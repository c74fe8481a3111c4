# cuSOLVER; cusolver-routines.yaml has the routines. Those of cuSOLVERMg take host
# tables, and have no rows.

- status-type: [cusolverStatus_t]
