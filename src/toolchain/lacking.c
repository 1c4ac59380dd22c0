#include "toolchain/lacking.h"

#include "base/i18n.h"

const char *const wpl_empty_headers[] = {
    "cublas.h",
    "cublasLt.h",
    "cublas_v2.h",
    "cuda_bf16.h",
    "cuda_fp8.h",
    "cuda_gl_interop.h",
    "cuda_pipeline.h",
    "cuda_texture_types.h",
    "cudnn.h",
    "cufft.h",
    "curand.h",
    "cusolverDn.h",
    "cusparse.h",
    "cusparse_v2.h",
    "nccl.h",
    "npp.h",
    "nvml.h",
    "nvrtc.h",
    "surface_functions.h",
    "texture_fetch_functions.h",
    "texture_types.h",
    NULL,
};

/* The first row that matches is taken. */
static const struct {
  const char *pattern;
  const char *part;
} parts[] = {
    {"^(cublas|CUBLAS_)", "cuBLAS"},
    {"^(cudnn|CUDNN_)", "cuDNN"},
    {"^(cufft|CUFFT_)", "cuFFT"},
    {"^(cusparse|CUSPARSE_)", "cuSPARSE"},
    {"^(cusolver|CUSOLVER_)", "cuSOLVER"},
    {"^nccl", "NCCL"},
    {"^([nN]pp[A-Z0-9is.]|NPP_)", "NPP"},
    {"^(nvml|NVML_)", "NVML"},
    {"^(nvrtc|NVRTC_)", "NVRTC"},
    {"^thrust($|/)", "Thrust"},
    {"^cub($|/)", "CUB"},
    {"^(cutlass|cute)($|/)", "CUTLASS"},
    {"^cuda($|/)", "libcu++"},
    {"^(curand|CURAND_)", N_("cuRAND beyond the device's XORWOW and Philox generators")},
    {"^(nvcuda|wmma)$", N_("tensor cores")},
    {"^(__)?nv_(bfloat16|fp8)|^__.*bfloat16", N_("bfloat16 and 8-bit floats")},
    {"^__pipeline_|memcpy_async", N_("asynchronous copies within a kernel")},
    {"^(texture|surface)$|^(tex|surf)([123]D|Cubemap)|^cuda.*(Texture|Surface|Array|Channel|"
     "Resource(Desc|Type)|ReadMode|AddressMode|FilterMode)",
     N_("textures and surfaces")},
    {"^cuda(Graphics|GL)", N_("sharing with graphics")},
    {"^cuda(Graph[A-Z]|(Kernel|Host|Memset)NodeParams)", N_("graphs other than captured ones")},
    {"^cuda(MemPool|DeviceGet.*MemPool|MallocFromPool)", N_("memory pools")},
    {"^cudaIpc", N_("sharing between processes")},
    {"^cuda(LaunchKernelEx|LaunchConfig|LaunchAttribute|Stream(Set|Get)?Attr|Access(Policy|"
     "Property))",
     N_("attributes of launches and streams")},
    {"^cu(Init|Ctx|Device|Module|Mem|Launch|Stream|Event|Func|GetError|Driver)|"
     "^CU(result|device|context|module|function|stream|event)|^CUDA_SUCCESS$",
     N_("the driver API")},
};

const char *wpl_lacking_find(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (g_regex_match_simple(parts[i].pattern, name, 0, 0))
      return _(parts[i].part);
  return NULL;
}
