/* The back end for one GPU. */
#pragma once

#include "plan/backend.h"

/* The caller describes the device, and must at least set its index. */
WplBackend *wpl_cuda_backend_new(bool shares_host_memory);
