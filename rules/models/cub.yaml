# CUB's device algorithms, by their declarations' parameter names. With a null
# d_temp_storage a call only asks how much storage it needs.

- name: "cub::Device{Reduce,SegmentedReduce}::*"
  only-if: d_temp_storage
  device-reads: [d_in, d_keys_in, d_values_in, d_begin_offsets, d_end_offsets]
  device-writes: [d_temp_storage, d_out, d_min_out, d_max_out, d_index_out, d_unique_out,
                  d_aggregates_out, d_num_runs_out]
- name: "cub::DeviceScan::*"
  only-if: d_temp_storage
  device-reads: [d_in, d_keys_in, d_values_in]
  device-writes: [d_temp_storage, d_out, d_data, d_values_out]
- name: "cub::Device{Select,Partition}::*"
  only-if: d_temp_storage
  device-reads: [d_in, d_flags, d_keys_in, d_values_in]
  device-writes: [d_temp_storage, d_out, d_data, d_keys_out, d_values_out, d_first_part_out,
                  d_second_part_out, d_unselected_out, d_num_selected_out]
- name: "cub::DeviceRunLengthEncode::*"
  only-if: d_temp_storage
  device-reads: [d_in]
  device-writes: [d_temp_storage, d_unique_out, d_counts_out, d_offsets_out, d_lengths_out,
                  d_num_runs_out]
- name: "cub::DeviceAdjacentDifference::*"
  only-if: d_temp_storage
  device-reads: [d_input]
  device-writes: [d_temp_storage, d_output]

# Here d_keys and d_values are DoubleBuffers, which live on the host.
- name: "cub::Device{RadixSort,SegmentedRadixSort,SegmentedSort}::*"
  only-if: d_temp_storage
  device-reads: [d_keys_in, d_values_in, d_begin_offsets, d_end_offsets]
  device-writes: [d_temp_storage, d_keys_out, d_values_out]
- name: "cub::DeviceMergeSort::*"
  only-if: d_temp_storage
  device-reads: [d_input_keys, d_input_items]
  device-writes: [d_temp_storage, d_keys, d_items, d_output_keys, d_output_items]
- name: "cub::DeviceMerge::*"
  only-if: d_temp_storage
  device-reads: [keys_in1, keys_in2, values_in1, values_in2]
  device-writes: [d_temp_storage, keys_out, values_out]

- name: "cub::DeviceHistogram::Histogram{Even,Range}"
  only-if: d_temp_storage
  device-reads: [d_samples, d_levels]
  device-writes: [d_temp_storage, d_histogram]
# Here d_histogram and d_levels are host arrays with a pointer for each channel.
- name: "cub::DeviceHistogram::MultiHistogram{Even,Range}"
  only-if: d_temp_storage
  device-reads: [d_samples]
  device-writes: [d_temp_storage]

- name: "cub::DeviceMemcpy::Batched"
  only-if: d_temp_storage
  device-reads: [input_buffer_it, output_buffer_it, buffer_sizes]
  device-writes: [d_temp_storage]
- name: "cub::DeviceCopy::Batched"
  only-if: d_temp_storage
  device-reads: [input_it, output_it, sizes]
  device-writes: [d_temp_storage]

# The allocator rounds sizes up, and its overloads may start with a device number.
- name: "cub::CachingDeviceAllocator::DeviceAllocate"
  allocate: {into: "*d_ptr", memory: device, align: 256}
- name: "cub::CachingDeviceAllocator::DeviceFree"
  release: {pointer: d_ptr, as: cudaFree}
