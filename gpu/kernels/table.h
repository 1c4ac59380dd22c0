/* Every kernel. nvcc compiles this file for the GPU, and the C compiler for the CPU device. */
#pragma once

#include "add-float-busy.cuh"
#include "add-float-tuned.cuh"
#include "add-float.cuh"
#include "add-int-busy.cuh"
#include "add-int-tuned.cuh"
#include "add-int-unchecked.cuh"
#include "add-int.cuh"
#include "add-small.cuh"
#include "hello.cuh"

/* Each row is a kernel, and its arguments in terms of a launch's `buffers`, count and `work`. */
#define WPL_KERNELS(ROW)                                                                           \
  ROW(hello, (buffers[0], buffers[1], n))                                                          \
  ROW(add_small, (buffers[0], buffers[1], buffers[2]))                                             \
  ROW(add_int, (buffers[0], buffers[1], buffers[2], n))                                            \
  ROW(add_int_busy, (buffers[0], buffers[1], buffers[2], n, work))                                 \
  ROW(add_int_tuned, (buffers[0], buffers[1], buffers[2], n))                                      \
  ROW(add_int_unchecked, (buffers[0], buffers[1], buffers[2]))                                     \
  ROW(add_float, (buffers[0], buffers[1], buffers[2], n))                                          \
  ROW(add_float_busy, (buffers[0], buffers[1], buffers[2], n, work))                               \
  ROW(add_float_tuned, (buffers[0], buffers[1], buffers[2], n))
