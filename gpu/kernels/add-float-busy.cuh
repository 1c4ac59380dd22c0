// Each thread adds one pair, then stays busy with steps that leave the sum as it was.
__global__ void add_float_busy(const float *a, const float *b, float *c, size_t n, unsigned work) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    float sum = a[i] + b[i];
    for (unsigned step = 1; step < work; step++)
      sum = (sum + sum) * 0.5F;
    c[i] = sum;
  }
}
