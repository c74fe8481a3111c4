# MPI. A library that is aware of CUDA takes buffers on either side. A buffer that only
# the root uses, or whose counts may all be zero, is not checked: ranks may pass anything.

- name: "MPI_{Send,Ssend,Bsend,Rsend,Isend,Issend,Ibsend,Irsend,Send_init,Ssend_init}"
  params: [buffer, count]
  cases:
    - {unless: count == 0, any-reads: [buffer]}
- name: "MPI_{Recv,Mrecv,Bcast,Sendrecv_replace}"
  params: [buffer, count]
  cases:
    - {unless: count == 0, any-writes: [buffer]}
# These fill the buffer later.
- name: "MPI_{Irecv,Imrecv,Ibcast,Recv_init}"
  params: [buffer, count]
  cases:
    - {unless: count == 0, any-writes: [buffer]}
  keeps: [buffer]
- name: MPI_Sendrecv
  params: [source, sourceCount, _, _, _, target, targetCount]
  cases:
    - {unless: sourceCount == 0, any-reads: [source]}
    - {unless: targetCount == 0, any-writes: [target]}

- name: "MPI_{Allreduce,Scan,Reduce_scatter_block}"
  params: [source, target, count]
  cases:
    - {unless: count == 0, any-reads: [source], any-writes: [target]}
- name: "MPI_{Reduce,Exscan}"
  params: [source, _, count]
  cases:
    - {unless: count == 0, any-reads: [source]}
- name: "MPI_{Allgather,Alltoall}"
  params: [source, _, _, target, count]
  cases:
    - {unless: count == 0, any-reads: [source], any-writes: [target]}
- name: "MPI_{Gather,Gatherv}"
  params: [source, count]
  cases:
    - {unless: count == 0, any-reads: [source]}
- name: MPI_Scatter
  params: [_, _, _, target, count]
  cases:
    - {unless: count == 0, any-writes: [target]}
- name: MPI_Scatterv
  params: [_, _, _, _, target, count]
  cases:
    - {unless: count == 0, any-writes: [target]}
# Counts and displacements are the host's.
- name: MPI_Allgatherv
  params: [_, _, _, _, counts, displacements]
  reads: [counts, displacements]
- name: MPI_Alltoallv
  params: [_, counts, displacements, _, _, targetCounts, targetDisplacements]
  reads: [targetCounts, targetDisplacements]
- name: "MPI_I{allreduce,reduce,scan,exscan,reduce_scatter,reduce_scatter_block}"
  params: [_, target]
  keeps: [target]
- name: "MPI_I{gather,gatherv,allgather,allgatherv,alltoall,scatter}"
  params: [_, _, _, target]
  keeps: [target]
- name: "MPI_I{alltoallv,scatterv}"
  params: [_, _, _, _, target]
  keeps: [target]

# One-sided transfers
- name: "MPI_{Put,Accumulate}"
  params: [buffer, count]
  cases:
    - {unless: count == 0, any-reads: [buffer]}
- name: "MPI_{Get,Win_create}"
  params: [buffer]
  keeps: [buffer]

# Files
- name: "MPI_File_write{,_all,_shared,_ordered}"
  params: [_, buffer, count]
  cases:
    - {unless: count == 0, any-reads: [buffer]}
- name: "MPI_File_write_at{,_all}"
  params: [_, _, buffer, count]
  cases:
    - {unless: count == 0, any-reads: [buffer]}
- name: "MPI_File_read{,_all,_shared,_ordered}"
  params: [_, buffer, count]
  cases:
    - {unless: count == 0, any-writes: [buffer]}
- name: "MPI_File_read_at{,_all}"
  params: [_, _, buffer, count]
  cases:
    - {unless: count == 0, any-writes: [buffer]}

# These write what their arguments point to, and neither keep nor register it.
- name:
    - "MPI_{Init,Init_thread,Finalize,Abort,Barrier,Wtime,Probe,Iprobe,Get_count,Get_processor_name}"
    - "MPI_{Wait,Test}{,all,any,some}"
    - "MPI_{Start,Startall,Request_free,Reduce_scatter,Pack,Unpack,Dims_create}"
    - "MPI_Comm_{rank,size,dup,split,split_type,free}"
    - "MPI_Cart_{create,coords,rank,shift,get,sub}"
    - "MPI_Type_{contiguous,vector,indexed,create_struct,create_subarray,commit,free,size}"
    - "MPI_File_{open,close,set_view,seek,sync}"
