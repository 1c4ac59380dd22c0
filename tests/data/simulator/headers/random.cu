// cuRAND in a kernel. The numbers are printed, to be compared with a GPU's.
#include "expect.cuh"

#include <curand_kernel.h>

template <class State>
__global__ void print_numbers(unsigned long long seed, unsigned long long sequence,
                              unsigned long long offset) {
  State state;
  curand_init(seed, sequence, offset, &state);
  printf("%u", curand(&state));
  printf(" %.9g", curand_uniform(&state));
  printf(" %.17g", curand_uniform_double(&state));
  for (int i = 0; i < 2; i++)
    printf(" %.3f", curand_normal(&state));
  for (int i = 0; i < 2; i++)
    printf(" %.9f", curand_normal_double(&state));
  printf("\n");
}

__global__ void print_fours(unsigned long long offset) {
  curandStatePhilox4_32_10_t state;
  curand_init(99, 5, offset, &state);
  const uint4 whole = curand4(&state);
  const float4 uniform = curand_uniform4(&state), normal = curand_normal4(&state);
  skipahead(~0ULL, &state);
  skipahead_sequence(3, &state);
  printf("%u %u %.9g %.9g %.3f %.3f %u\n", whole.x, whole.w, uniform.y, uniform.w, normal.x,
         normal.w, curand(&state));
}

template <class State> void print_all() {
  print_numbers<State><<<1, 1>>>(1234, 0, 0);
  print_numbers<State><<<1, 1>>>(1234, 1, 0);
  print_numbers<State><<<1, 1>>>(0x123456789abcdefULL, 1000003, 77);
}

__global__ void skip() {
  curandState walked, jumped;
  curand_init(7, 0, 0, &walked);
  for (int i = 0; i < 300 + threadIdx.x; i++)
    curand(&walked);
  curand_init(7, 0, 300 + threadIdx.x, &jumped);
  EXPECT(curand(&walked) == curand(&jumped));

  // Sixteen times 2^63 numbers lead to the next sequence.
  curand_init(7, threadIdx.x, 0, &walked);
  for (int i = 0; i < 16; i++)
    skipahead(1ULL << 63, &walked);
  curand_init(7, threadIdx.x + 1, 0, &jumped);
  EXPECT(curand(&walked) == curand(&jumped));
}

int main() {
  print_all<curandState>();
  print_all<curandStatePhilox4_32_10_t>();
  print_fours<<<1, 1>>>(0);
  print_fours<<<1, 1>>>(~0ULL);
  skip<<<1, 4>>>();
  return verdict();
}
