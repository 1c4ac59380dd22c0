// Each thread adds one pair, even a thread that has none.
__global__ void add_int_unchecked(const int *a, const int *b, int *c) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];
}
