/* The inputs and the sums of add-int, which the mistakes share. */
#pragma once

#include "plan/sample.h"

void wpl_add_int_fill(size_t input, const WplSlice *slice);
void wpl_add_int_expect(const WplSlice *slice);

#define WPL_ADD_INT_CODE                                                                           \
  { {"rand() % 256", "rand() % 256"}, "a[i] + b[i]" }
