/* Occupancy, against the calculator in NVIDIA's toolkit, and the roofline. */
#include "analysis/gpu-limits.h"
#include "tests/support/synthetic-counts.h"

#include <cuda_occupancy.h>

typedef struct {
  int major;
  int minor;
  int threads; /* these two are of a multiprocessor, as the driver reports them */
  size_t shared_kib;
} Gpu;

/* 0 if this toolkit does not know the GPU. */
static int toolkit_blocks(const Gpu *gpu, int n_threads, int registers, size_t shared_bytes) {
  const cudaOccDeviceProp device = {.computeMajor = gpu->major,
                                    .computeMinor = gpu->minor,
                                    .maxThreadsPerBlock = 1024,
                                    .maxThreadsPerMultiprocessor = gpu->threads,
                                    .regsPerBlock = 65536,
                                    .regsPerMultiprocessor = 65536,
                                    .warpSize = WPL_WARP_LANES,
                                    .sharedMemPerBlock = 48 * WPL_KIB,
                                    .sharedMemPerMultiprocessor = gpu->shared_kib * WPL_KIB,
                                    .numSms = 1,
                                    .sharedMemPerBlockOptin = 48 * WPL_KIB,
                                    .reservedSharedMemPerBlock = gpu->major >= 8 ? WPL_KIB : 0};
  const cudaOccFuncAttributes kernel = {.maxThreadsPerBlock = 1024,
                                        .numRegs = registers,
                                        .sharedSizeBytes = shared_bytes,
                                        .numBlockBarriers = 1};
  const cudaOccDeviceState state = {.carveoutConfig = SHAREDMEM_CARVEOUT_DEFAULT};
  cudaOccResult result = {0};
  return cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, n_threads, 0) ==
                 CUDA_OCC_SUCCESS
             ? result.activeBlocksPerMultiprocessor
             : 0;
}

static void test_occupancy_agrees_with_the_toolkit(void) {
  static const Gpu gpus[] = {{5, 0, 2048, 64},  {5, 2, 2048, 96},  {6, 0, 2048, 64},
                             {6, 1, 2048, 96},  {7, 0, 2048, 96},  {7, 5, 1024, 64},
                             {8, 0, 2048, 164}, {8, 6, 1536, 100}, {8, 7, 1536, 164},
                             {8, 9, 1536, 100}, {9, 0, 2048, 228}, {10, 0, 2048, 228},
                             {12, 0, 1536, 100}};
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  int n_compared = 0;
  for (size_t i = 0; i < 4000; i++) {
    const Gpu *gpu = &gpus[i % G_N_ELEMENTS(gpus)];
    const int n_threads = g_rand_int_range(rand, 1, 1025) >> g_rand_int_range(rand, 0, 4) ?: 1;
    g_autoptr(WplRun) run = synthetic_measured_kernel(1, (uint32_t)n_threads, MS);
    WplUserKernel *kernel = &run->of.kernel;
    WplOccupancy occupancy;
    kernel->registers = g_rand_int_range(rand, 8, 128);
    kernel->shared_bytes = g_rand_int_range(rand, 0, 48 * WPL_KIB) >> g_rand_int_range(rand, 0, 16);
    g_free(run->device.capability);
    run->device.capability = g_strdup_printf("%d.%d", gpu->major, gpu->minor);
    run->device.resident_threads = run->device.processors * gpu->threads;
    const int n_blocks =
        toolkit_blocks(gpu, n_threads, (int)kernel->registers, (size_t)kernel->shared_bytes);
    g_assert_true(wpl_occupancy_of(run, &occupancy));
    if (n_blocks > 0 && occupancy.warps[occupancy.limit] != n_blocks * occupancy.block_warps)
      g_error("%s has room for %d blocks of %d threads", run->device.capability, n_blocks,
              n_threads);
    n_compared += n_blocks > 0;
  }
  g_assert_cmpint(n_compared, >, 2000);
}

static WplResource limit_of(uint32_t block, int64_t registers, int64_t shared_bytes) {
  g_autoptr(WplRun) run = synthetic_measured_kernel(1, block, MS);
  WplOccupancy occupancy;
  run->of.kernel.registers = registers;
  run->of.kernel.shared_bytes = shared_bytes;
  g_assert_true(wpl_occupancy_of(run, &occupancy));
  return occupancy.limit;
}

static void test_limit(void) {
  g_assert_cmpint(limit_of(256, 128, 0), ==, WPL_RESOURCE_REGISTERS);
  g_assert_cmpint(limit_of(256, 32, 40 * WPL_KIB), ==, WPL_RESOURCE_SHARED_MEMORY);
  g_assert_cmpint(limit_of(32, 32, 0), ==, WPL_RESOURCE_BLOCK_SIZE);
}

static void test_roofline(void) {
  g_autoptr(GArray) versions = wpl_versions_new();
  g_autoptr(WplRun) simulated = synthetic_program();
  g_autoptr(WplRun) right = synthetic_measured_kernel(1000000, 256, 100 * US);
  g_autoptr(WplRun) wrong = synthetic_measured_kernel(1000000, 256, 50 * US);
  WplRoofline roofline;
  wpl_run_set_kind(simulated, WPL_RUN_KERNEL);
  simulated->request.size = 1000;
  synthetic_launch(simulated, "mine", 256, 1, (WplCounts){.flops = 6000});
  wrong->status = WPL_STATUS_FAIL;
  wpl_versions_add(versions, &(WplVersion){(char[]){"1"}, simulated, wrong});
  wpl_versions_add(versions, &(WplVersion){(char[]){"2"}, simulated, right, .is_current = true});
  g_assert_true(wpl_roofline_of(versions, &roofline));
  g_assert_true(roofline.n_points == 1 && roofline.counts_flops);
  g_assert_cmpfloat_with_epsilon(roofline.points[0].per_byte, 0.5, 1e-9);
  g_assert_cmpfloat_with_epsilon(roofline.points[0].per_s, 6e10, 1);
  g_assert_cmpfloat_with_epsilon(wpl_roofline_at(&roofline, 0.5), 5e11, 1);
  g_assert_cmpfloat_with_epsilon(wpl_roofline_at(&roofline, 1000), 2 * 128 * 132 * 2e9, 1);
  simulated->of.kernel.complexity = 1e4;
  g_assert_true(wpl_roofline_of(versions, &roofline) && !roofline.counts_flops);
  right->of.kernel.complexity = 1e8;
  g_assert_true(wpl_roofline_of(versions, &roofline));
  g_assert_cmpfloat_with_epsilon(roofline.points[0].per_s, 6e11, 1);
  g_assert_false(roofline.points[0].is_rough);
  right->timer_floor_ns = 50 * US;
  g_assert_true(wpl_roofline_of(versions, &roofline) && roofline.points[0].is_rough);
  right->status = WPL_STATUS_FAIL;
  g_assert_false(wpl_roofline_of(versions, &roofline));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/gpu-limits/occupancy-agrees-with-the-toolkit",
                  test_occupancy_agrees_with_the_toolkit);
  g_test_add_func("/gpu-limits/limit", test_limit);
  g_test_add_func("/gpu-limits/roofline", test_roofline);
  return g_test_run();
}
