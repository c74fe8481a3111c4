// Restores the C functions that the toolkit has removed.
#pragma once

#include <driver_types.h>
#include_next <cuda_runtime_api.h>

#include "../removed/functions.h"
