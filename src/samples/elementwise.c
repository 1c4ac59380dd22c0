#include "samples/elementwise.h"

void wpl_plan_elementwise(WplPlan *plan, const WplElementwise *shape) {
  const int64_t per_block = shape->block_threads * shape->elements_per_thread;
  const int64_t n_blocks = ((int64_t)plan->n_elements - 1) / per_block + 1;
  const size_t last = shape->n_vectors - 1;
  const bool in_place = plan->mode == WPL_MODE_MAPPED;
  size_t on_host = 0;
  WplLaunch launch = {.kernel = shape->kernel,
                      .n_blocks = (size_t)n_blocks,
                      .block_threads = (uint32_t)shape->block_threads,
                      .n_buffers = shape->n_vectors,
                      .n_elements = plan->n_elements};

  for (size_t i = 0; i <= last; i++) {
    const WplVectorNames *names = &shape->vectors[i];
    on_host = (i < last ? wpl_plan_add_input : wpl_plan_add_output)(plan, names->host);
    launch.buffers[i] = in_place ? on_host : wpl_plan_add_device_buffer(plan, names->device);
    if (!in_place && i < last)
      wpl_plan_copy(plan, launch.buffers[i], on_host);
  }
  wpl_plan_launch(plan, &launch);
  if (!in_place)
    wpl_plan_copy(plan, on_host, launch.buffers[last]);
  wpl_plan_wait(plan);
}

void wpl_plan_add(WplPlan *plan, const char *kernel, int64_t block_threads,
                  int64_t elements_per_thread) {
  static const WplVectorNames vectors[] = {{"a", "d_a"}, {"b", "d_b"}, {"c", "d_c"}};
  const WplElementwise shape = {kernel, vectors, G_N_ELEMENTS(vectors), block_threads,
                                elements_per_thread};
  wpl_plan_elementwise(plan, &shape);
}
