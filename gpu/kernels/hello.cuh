// Each thread copies one character.
__global__ void hello(const char *text, char *out, size_t n) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = text[i];
}
