/* The CPU device. It really copies and computes, on one thread, and is really timed. */
#pragma once

#include "plan/backend.h"

WplBackend *wpl_cpu_backend_new(void);
