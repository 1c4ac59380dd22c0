#include "gpu/primer.h"

#include "gpu/device-code.h"

/* The driver sends the very smallest copies along with its commands, and not by a copy engine. */
#define MAX_BYTES ((size_t)4096)

bool wpl_primer_prepare(WplPrimer *primer, const WplDevice *device, GError **error) {
  void *on_host = NULL;
  void *on_device = NULL;
  if (primer->on_device)
    return true;
  if (!wpl_cuda_load_kernel(wpl_device_code_primer(), device, error) ||
      (!primer->on_host &&
       !WPL_CUDA(error, cudaHostAlloc, &on_host, 2 * MAX_BYTES, cudaHostAllocDefault)))
    return false;
  primer->on_host = primer->on_host ?: on_host;
  if (!WPL_CUDA(error, cudaMalloc, &on_device, 2 * MAX_BYTES))
    return false;
  primer->on_device = on_device;
  return WPL_CUDA(error, cudaMemset, on_device, 0, 2 * MAX_BYTES);
}

bool wpl_primer_clear(WplPrimer *primer, GError **error) {
  bool ok = !primer->on_host || WPL_CUDA(error, cudaFreeHost, primer->on_host);
  ok &= !primer->on_device || WPL_CUDA(ok ? error : NULL, cudaFree, primer->on_device);
  *primer = (WplPrimer){0};
  return ok;
}

bool wpl_primer_issue(const WplPrimer *primer, WplSpanKind kind, size_t size_bytes,
                      cudaStream_t stream, GError **error) {
  const dim3 one = {1, 1, 1};
  size_bytes = MIN(size_bytes, MAX_BYTES);
  if (kind == WPL_SPAN_H2D)
    return WPL_CUDA(error, cudaMemcpyAsync, primer->on_device, primer->on_host, size_bytes,
                    cudaMemcpyHostToDevice, stream);
  if (kind == WPL_SPAN_D2H)
    return WPL_CUDA(error, cudaMemcpyAsync, primer->on_host + MAX_BYTES,
                    primer->on_device + MAX_BYTES, size_bytes, cudaMemcpyDeviceToHost, stream);
  return WPL_CUDA(error, cudaLaunchKernel, wpl_device_code_primer(), one, one, NULL, 0, stream);
}
