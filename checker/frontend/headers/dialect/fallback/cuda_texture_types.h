// Removed from the toolkit; cuda_runtime.h declares what it held.
