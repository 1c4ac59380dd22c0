// Each thread adds one pair, then stays busy with steps that leave a small sum as it was.
__global__ void add_int_busy(const int *a, const int *b, int *c, size_t n, unsigned work) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    unsigned sum = (unsigned)(a[i] + b[i]);
    for (unsigned step = 1; step < work; step++)
      sum = sum * 65537U >> 16;
    c[i] = (int)sum;
  }
}
