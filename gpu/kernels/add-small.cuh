// One block, with as many threads as there are elements.
__global__ void add_small(const int *a, const int *b, int *c) {
  unsigned i = threadIdx.x;
  c[i] = a[i] + b[i];
}
