// The tuned adds against CUB's DeviceTransform, on the same buffers, taking turns.
#include "gpu/kernels/table.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_transform.cuh>
#include <functional>
#include <vector>

constexpr size_t n_elements = size_t{1} << 28;
constexpr unsigned tuned_block = 1024; // as warpline launches it
constexpr int n_rounds = 101;
constexpr double target = 0.99;

static void check(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  fprintf(stderr, "add-kernel: %s\n", cudaGetErrorString(status));
  exit(3);
}

// Varied data: zeros draw less power and can run faster.
template <typename T> __global__ void fill(T *values, unsigned seed) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  unsigned bits = ((unsigned)i + seed) * 2654435761U;
  values[i] = (T)((bits ^ bits >> 15) * 2246822519U >> 8);
}

template <typename T>
__global__ void count_wrong(const T *a, const T *b, const T *c, unsigned *n_wrong) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (c[i] != a[i] + b[i])
    atomicAdd(n_wrong, 1);
}

template <typename T> static T *allocate(size_t count) {
  T *values = nullptr;
  check(cudaMalloc(&values, count * sizeof(T)));
  check(cudaMemset(values, 0, count * sizeof(T)));
  return values;
}

template <typename T>
static void verify(const std::function<void()> &add, const T *a, const T *b, T *c) {
  unsigned *counter = allocate<unsigned>(1);
  unsigned n_wrong = 0;
  check(cudaMemset(c, 0xFF, n_elements * sizeof(T)));
  add();
  count_wrong<<<n_elements / 256, 256>>>(a, b, c, counter);
  check(cudaMemcpy(&n_wrong, counter, sizeof n_wrong, cudaMemcpyDeviceToHost));
  check(cudaFree(counter));
  if (n_wrong > 0) {
    fprintf(stderr, "add-kernel: %u sums are wrong\n", n_wrong);
    exit(1);
  }
}

// The median rate of each contender, in GB/s read plus written.
static std::vector<double> race(const std::vector<std::function<void()>> &adds) {
  std::vector<std::vector<float>> times_ms(adds.size(), std::vector<float>(n_rounds));
  cudaEvent_t start, end;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&end));
  for (int round = 0; round < n_rounds; round++) {
    for (size_t i = 0; i < adds.size(); i++) {
      adds[i](); // keeps the GPU busy, so that the events do not time the host's launch
      check(cudaEventRecord(start));
      adds[i]();
      check(cudaEventRecord(end));
      check(cudaEventSynchronize(end));
      check(cudaGetLastError());
      check(cudaEventElapsedTime(&times_ms[i][round], start, end));
    }
  }
  std::vector<double> rates;
  for (auto &times : times_ms) {
    std::sort(times.begin(), times.end());
    rates.push_back(3.0 * 4 * n_elements / times[n_rounds / 2] / 1e6);
  }
  return rates;
}

template <typename T> using Kernel = void (*)(const T *, const T *, T *, size_t);

template <typename T>
static bool compare(const char *name, Kernel<T> simple, Kernel<T> tuned, unsigned block) {
  T *a = allocate<T>(n_elements), *b = allocate<T>(n_elements), *c = allocate<T>(n_elements);
  fill<<<n_elements / 256, 256>>>(a, 1);
  fill<<<n_elements / 256, 256>>>(b, 0x9E3779B9);
  const std::vector<std::function<void()>> adds = {
      [=] { simple<<<n_elements / block, block>>>(a, b, c, n_elements); },
      [=] { tuned<<<n_elements / 4 / tuned_block, tuned_block>>>(a, b, c, n_elements); },
      [=] {
        check(cub::DeviceTransform::Transform(cuda::std::make_tuple(a, b), c, n_elements,
                                              cuda::std::plus<T>{}));
      }};
  for (const auto &add : adds)
    verify(add, a, b, c);

  const std::vector<double> rates = race(adds);
  const double ratio = rates[1] / rates[2];
  printf("%-9s simple %.0f, tuned %.0f, CUB %.0f GB/s; tuned/CUB %.3f (at least "
         "%.2f) %s\n",
         name, rates[0], rates[1], rates[2], ratio, target, ratio >= target ? "met" : "MISSED");
  for (T *values : {a, b, c})
    check(cudaFree(values));
  return ratio >= target;
}

int main() {
  cudaDeviceProp properties;
  check(cudaGetDeviceProperties(&properties, 0));
  printf("%s, 2^28 elements, medians of %d\n", properties.name, n_rounds);
  // The simple kernels get their samples' block sizes.
  const bool floats = compare<float>("add-float", add_float, add_float_tuned, 256);
  const bool ints = compare<int>("add-int", add_int, add_int_tuned, 1024);
  return floats && ints ? 0 : 1;
}
