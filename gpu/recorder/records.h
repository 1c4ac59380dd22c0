/* Turns CUPTI's records into the log's entries. */
#pragma once

#include "gpu/recorder/library.h"

void wpl_log_records(const WplCupti *cupti, uint8_t *buffer, size_t used_bytes);
