// Each thread adds four pairs, loading and storing 16 bytes at a time.
__global__ void add_int_tuned(const int *a, const int *b, int *c, size_t n) {
  size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
  if (i + 4 <= n) {
    int4 x = *(const int4 *)&a[i];
    int4 y = *(const int4 *)&b[i];
    *(int4 *)&c[i] = make_int4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
  } else {
    for (; i < n; i++) // up to three are left over
      c[i] = a[i] + b[i];
  }
}
