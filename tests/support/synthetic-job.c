#include "tests/support/synthetic-job.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

#define AHEAD_US 500

typedef struct {
  FILE *file;
  int64_t host_us;
  int64_t gpu_us; /* when it has done all that is queued */
  int64_t correlation;
  bool numbers_calls;
} Writer;

static void write_event(const Writer *self, const char *category, const char *name,
                        int64_t start_us, int64_t end_us, const char *arguments) {
  const bool is_of_gpu = g_str_equal(category, "kernel");
  g_autofree char *numbered =
      self->numbers_calls && g_str_equal(category, "cpu_op")
          ? g_strdup_printf("%s, seq = 7, op_id = %" PRId64 ", sizes = [[64, 8]]", name,
                            self->correlation)
          : NULL;
  fprintf(
      self->file,
      ",\n  {\n    \"ph\": \"X\", \"cat\": \"%s\", \"name\": \"%s\", \"pid\": %d, \"tid\": %d,\n"
      "    \"ts\": %" PRId64 ".250, \"dur\": %" PRId64 ".000,\n    \"args\": {\n      \"External "
      "id\": %" PRId64 ", %s\n    }\n  }",
      category, numbered ?: name, is_of_gpu ? 0 : 4242, is_of_gpu ? 7 : 4242,
      INT64_C(1760000000000000) + start_us, end_us - start_us, self->correlation, arguments);
}

static void end_range(const Writer *self, const char *name, int64_t start_us) {
  write_event(self, "user_annotation", name, start_us, self->host_us,
              "\"Record function id\": 0, \"Ev Idx\": 0");
}

/* An operator of 40 µs. Its kernel can start 5 µs after the launch. */
static void run_operator(Writer *self, const char *name, const char *kernel, int64_t kernel_us) {
  const int64_t start_us = self->host_us;
  const int64_t kernel_start_us = MAX(self->gpu_us, start_us + 35);
  g_autofree char *link = g_strdup_printf("\"correlation\": %" PRId64, ++self->correlation);
  g_autofree char *shape =
      g_strconcat(link,
                  ", \"device\": 0, \"stream\": 7, \"registers per thread\": 32, \"shared "
                  "memory\": 0, \"grid\": [1024, 1, 1], \"block\": [128, 1, 1]",
                  NULL);
  self->host_us += 40;
  self->gpu_us = kernel_start_us + kernel_us;
  write_event(self, "cpu_op", name, start_us, self->host_us, "\"Input Dims\": [[64, 512], [512]]");
  write_event(self, "cuda_runtime", "cudaLaunchKernel", start_us + 20, start_us + 30, link);
  write_event(self, "kernel", kernel, kernel_start_us, self->gpu_us, shape);
}

static void read_loss(Writer *self) {
  const int64_t start_us = self->host_us;
  self->host_us = MAX(self->gpu_us, start_us + 10);
  write_event(self, "cuda_runtime", "cudaStreamSynchronize", start_us + 5, self->host_us,
              "\"cbid\": 131");
  self->host_us += 5;
  write_event(self, "cpu_op", "aten::item", start_us, self->host_us, "\"Ev Idx\": 0");
  self->host_us += 300;
}

static void run_step(Writer *self, const SyntheticJob *job, int index) {
  const int64_t start_us = self->host_us;
  g_autofree char *name = g_strdup_printf("ProfilerStep#%d", index + 1);
  self->host_us += job->loader_us + (index == 0 ? job->warm_up_us : 0);
  end_range(self, "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", start_us);
  const int64_t forward_us = self->host_us;
  for (int i = 0; i <= job->n_more_layers; i++) {
    run_operator(self, "aten::addmm", "sgemm_128x64_nn",
                 job->multiply_us + index % 2 * job->jitter_us);
    run_operator(self, "aten::relu",
                 "void at::native::elementwise_kernel<4, at::native::relu>(int)", 100);
  }
  self->host_us += 10;
  end_range(self, "forward", forward_us);
  if (job->all_reduce_us)
    run_operator(self, "c10d::allreduce_", "ncclDevKernel_AllReduce_Sum_f32_RING_LL",
                 job->all_reduce_us);
  if (job->reads_loss)
    read_loss(self);
  if (!job->runs_ahead)
    self->host_us = MAX(self->host_us, self->gpu_us - AHEAD_US);
  end_range(self, name, start_us);
}

void synthetic_job_write(const SyntheticJob *job, const char *path) {
  Writer self = {fopen(path, "we"), .numbers_calls = job->numbers_calls};
  g_assert_nonnull(self.file);
  fputc('{', self.file);
  if (job->rank)
    fprintf(self.file, "\"distributedInfo\": {\"backend\": \"nccl\", \"rank\": %d}, ",
            job->rank - 1);
  fputs("\"traceEvents\": [\n  {\"ph\": \"M\", \"name\": \"thread_name\", \"pid\": 4242, \"tid\": "
        "4242, "
        "\"args\": {\"name\": \"trainer\"}}",
        self.file);
  for (int i = 0; i < job->n_steps; i++) {
    fprintf(self.file,
            ",\n  {\"ph\": \"i\", \"cat\": \"cpu_instant_event\", \"name\": \"[memory]\", \"pid\": "
            "4242, "
            "\"tid\": 4242, \"ts\": %" PRId64 ".250, \"args\": {\"Total Allocated\": %d, \"Device "
            "Id\": 0, \"Device Type\": 1}}",
            INT64_C(1760000000000000) + self.host_us, (i % 3 + 1) << 20);
    run_step(&self, job, i);
  }
  fputs("]}\n", self.file);
  g_assert_cmpint(fclose(self.file), ==, 0);
}
