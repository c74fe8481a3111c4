# Thrust: vectors, pointers, and algorithms with their execution policies.

- name: ["thrust::{device,host}_vector::*", "thrust::detail::vector_base::*"]
  handler: vector

- name:
    - thrust::raw_pointer_cast
    - thrust::device_pointer_cast
    - thrust::device_ptr::device_ptr
    - thrust::device_ptr::operator=
    - thrust::device_ptr::get
    - thrust::pointer::get
    - thrust::device_reference::operator&
    - thrust::reference::operator&
    - thrust::iterator_facade::operator-
    - thrust::operator+
    - thrust::operator-
  handler: thrust-pointer
- name: [thrust::device_malloc, thrust::device_new]
  handler: thrust-allocate
- name: [thrust::device_free, thrust::device_delete, thrust::cuda_cub::free]
  params: [pointer]
  release: {pointer: pointer, as: cudaFree}

- name:
    - "thrust::{copy,copy_n,copy_if,fill,fill_n,generate,generate_n,sequence,tabulate}"
    - "thrust::{for_each,for_each_n,transform,transform_if,replace,replace_if,reverse}"
    - "thrust::{sort,sort_by_key,stable_sort,stable_sort_by_key,merge,partition,shuffle}"
    - "thrust::{remove,remove_if,remove_copy_if,unique,unique_by_key,gather,scatter}"
    - "thrust::{reduce,reduce_by_key,transform_reduce,inner_product,adjacent_difference}"
    - "thrust::{inclusive,exclusive}_scan"
    - "thrust::{inclusive,exclusive}_scan_by_key"
    - "thrust::transform_{inclusive,exclusive}_scan"
    - "thrust::{find,find_if,count,count_if,all_of,any_of,none_of,equal,is_sorted}"
    - "thrust::{min_element,max_element,minmax_element,lower_bound,upper_bound,binary_search}"
    - "thrust::set_{union,intersection,difference,symmetric_difference}{,_by_key}"
    - "thrust::{remove_copy,replace_copy,replace_copy_if,reverse_copy,shuffle_copy,swap_ranges}"
    - "thrust::{unique_copy,unique_by_key_copy,unique_count,merge_by_key,gather_if,scatter_if}"
    - "thrust::{stable_partition,partition_copy,stable_partition_copy,partition_point,is_partitioned}"
    - "thrust::{find_if_not,mismatch,equal_range,is_sorted_until}"
    - "thrust::uninitialized_{copy,copy_n,fill,fill_n}"
  handler: thrust-algorithm
