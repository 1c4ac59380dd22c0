#include "samples/elementwise.h"

#include "plan/chunks.h"

/* A staging thread fills one slot while the device works on its other. */
#define SLOTS_PER_THREAD 2

typedef enum {
  STAGE_IN,
  STAGE_KERNEL,
  STAGE_OUT,
  N_STAGES,
} Stage;

/* The buffers that one vector passes through. Where a route has no staging buffer or no device
 * buffer, that is the buffer before it. */
typedef struct {
  size_t host;
  size_t staging;
  size_t device;
} Vector;

typedef struct {
  WplPlan *plan;
  const WplRequest *request;
  const WplElementwise *shape;
  Vector vectors[WPL_MAX_KERNEL_BUFFERS];
  size_t n_chunks;
  size_t n_slots; /* 0 unless the route is staged */
  size_t slot_elements;
} Builder;

static size_t chunk_start(const Builder *self, size_t chunk) {
  return wpl_chunk_start(self->plan->n_elements, self->n_chunks, self->request->split, chunk);
}

static size_t chunk_length(const Builder *self, size_t chunk) {
  return chunk_start(self, chunk + 1) - chunk_start(self, chunk);
}

static WplPlace place_of(const Builder *self, size_t buffer, size_t chunk) {
  const bool is_slotted = self->n_slots > 0 && self->plan->buffers[buffer].is_staging;
  const size_t first =
      is_slotted ? chunk % self->n_slots * self->slot_elements : chunk_start(self, chunk);
  return (WplPlace){buffer, first * self->plan->element_bytes};
}

static void copy(const Builder *self, size_t to, size_t from, size_t chunk) {
  if (to != from)
    wpl_plan_copy_part(self->plan, place_of(self, to, chunk), place_of(self, from, chunk),
                       chunk_length(self, chunk) * self->plan->element_bytes);
}

static void launch(const Builder *self, size_t chunk) {
  const WplElementwise *shape = self->shape;
  const size_t per_block = (size_t)(shape->block_threads * shape->elements_per_thread);
  WplLaunch launch = {.kernel = shape->kernel,
                      .n_blocks = (chunk_length(self, chunk) - 1) / per_block + 1,
                      .block_threads = (uint32_t)shape->block_threads,
                      .elements_per_thread = (uint32_t)shape->elements_per_thread,
                      .n_places = shape->n_vectors,
                      .n_elements = chunk_length(self, chunk),
                      .work = (uint32_t)MAX(self->request->work, 1)};
  for (size_t i = 0; i < shape->n_vectors; i++)
    launch.places[i] = place_of(self, self->vectors[i].device, chunk);
  for (int64_t pass = 0; pass < MAX(self->request->passes, 1); pass++)
    wpl_plan_launch(self->plan, &launch);
}

static void add_stage(const Builder *self, Stage stage, size_t chunk) {
  const Vector *output = &self->vectors[self->shape->n_vectors - 1];
  for (const Vector *input = self->vectors; stage == STAGE_IN && input < output; input++) {
    copy(self, input->staging, input->host, chunk);
    copy(self, input->device, input->staging, chunk);
  }
  if (stage == STAGE_KERNEL)
    launch(self, chunk);
  if (stage == STAGE_OUT)
    copy(self, output->staging, output->device, chunk);
}

static uint32_t chunk_number(const Builder *self, size_t chunk) {
  return self->n_chunks > 1 ? (uint32_t)chunk + 1 : 0;
}

static uint32_t stream_for(const WplRequest *request, Stage stage, size_t chunk) {
  const uint32_t in_turn = (uint32_t)(chunk % (size_t)MAX(request->streams, 1));
  if (request->default_stream == WPL_DEFAULT_STREAM_KERNELS)
    return stage == STAGE_KERNEL ? 0 : 1 + in_turn;
  return in_turn;
}

static void add_streamed_steps(const Builder *self) {
  WplPlan *plan = self->plan;
  const bool by_stage = self->request->order == WPL_ORDER_BY_STAGE;
  plan->has_default_stream = self->request->default_stream > WPL_DEFAULT_STREAM_NONE;
  for (size_t i = 0; i < self->n_chunks * N_STAGES; i++) {
    const size_t chunk = by_stage ? i % self->n_chunks : i / N_STAGES;
    const Stage stage = (Stage)(by_stage ? i / self->n_chunks : i % N_STAGES);
    plan->next = (WplIssue){0, stream_for(self->request, stage, chunk), chunk_number(self, chunk)};
    add_stage(self, stage, chunk);
  }
  plan->next = (WplIssue){.stream = plan->n_streams > 1 ? WPL_ALL_STREAMS : 0};
  wpl_plan_wait(plan);
}

/* A slot has a stream of its own, and is emptied just before it is needed again. */
static void add_staged_steps(const Builder *self) {
  const Vector *output = &self->vectors[self->shape->n_vectors - 1];
  for (size_t chunk = 0; chunk < self->n_chunks + self->n_slots; chunk++) {
    const size_t slot = chunk % self->n_slots;
    self->plan->next = (WplIssue){(uint32_t)(slot % (size_t)self->request->threads), (uint32_t)slot,
                                  chunk_number(self, chunk)};
    if (chunk >= self->n_slots) {
      wpl_plan_wait(self->plan);
      copy(self, output->host, output->staging, chunk - self->n_slots);
    }
    for (Stage stage = 0; stage < N_STAGES && chunk < self->n_chunks; stage++)
      add_stage(self, stage, chunk);
  }
}

static void size_slots(Builder *self) {
  self->n_slots = MIN(SLOTS_PER_THREAD * (size_t)self->request->threads, self->n_chunks);
  for (size_t chunk = 0; chunk < self->n_chunks; chunk++)
    self->slot_elements = MAX(self->slot_elements, chunk_length(self, chunk));
  self->slot_elements += -self->slot_elements % WPL_CHUNK_GRAIN;
}

static void add_buffers(Builder *self, WplRoute route) {
  for (size_t i = 0; i < self->shape->n_vectors; i++) {
    const WplVectorNames *names = &self->shape->vectors[i];
    const bool is_output = i + 1 == self->shape->n_vectors;
    Vector *vector = &self->vectors[i];
    vector->host = (is_output ? wpl_plan_add_output : wpl_plan_add_input)(self->plan, names->host);
    vector->staging = self->n_slots > 0
                          ? wpl_plan_add_staging_buffer(self->plan, names->staging,
                                                        self->n_slots * self->slot_elements)
                          : vector->host;
    vector->device =
        wpl_route_is_in_place(route) || (is_output && route == WPL_ROUTE_WRITE_IN_PLACE)
            ? vector->staging
            : wpl_plan_add_device_buffer(self->plan, names->device);
  }
}

void wpl_plan_elementwise(WplPlan *plan, const WplRequest *request, const WplElementwise *shape) {
  const WplRoute route = wpl_request_route(request);
  Builder builder = {plan, request, shape, .n_chunks = (size_t)MAX(request->chunks, 1)};
  if (wpl_route_is_staged(route))
    size_slots(&builder);
  add_buffers(&builder, route);

  for (size_t i = 0; route == WPL_ROUTE_REGISTER && i < shape->n_vectors; i++)
    wpl_plan_on_host(plan, WPL_STEP_PIN, builder.vectors[i].host);
  (builder.n_slots > 0 ? add_staged_steps : add_streamed_steps)(&builder);
  for (size_t i = 0; route == WPL_ROUTE_REGISTER && i < shape->n_vectors; i++)
    wpl_plan_on_host(plan, WPL_STEP_UNPIN, builder.vectors[i].host);
}

void wpl_plan_add(WplPlan *plan, const WplRequest *request, const char *kernel,
                  int64_t block_threads, int64_t elements_per_thread) {
  static const WplVectorNames vectors[] = {
      {"a", "s_a", "d_a"}, {"b", "s_b", "d_b"}, {"c", "s_c", "d_c"}};
  const WplElementwise shape = {kernel, vectors, G_N_ELEMENTS(vectors), block_threads,
                                elements_per_thread};
  wpl_plan_elementwise(plan, request, &shape);
}
