#include "gpu/simulator/runtime.h"

#include "gpu/simulator/focus.h"
#include "gpu/simulator/signals.h"
#include "toolchain/clang.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

/* A GPU would drop the oldest text. Showing it early loses nothing. */
#define MAX_PRINTED_BYTES (8 * WPL_MIB)

static GRecMutex lock;
static WplSimulator *simulator;
static GString *printed;
static cudaError_t failure;
static bool is_failure_seen;
static _Thread_local cudaError_t last_error;

static void print(void *unused, const char *text, size_t length) {
  g_string_append_len(printed, text, (gssize)length);
  if (printed->len > MAX_PRINTED_BYTES)
    wpl_flush_printed();
}

static bool go_on(void *unused, double fraction) {
  wpl_log_state()->fraction = fraction;
  return !wpl_signals_want_stop();
}

/* This runs before any of the program's code, its constructors too. */
__attribute__((constructor)) static void start(int argc, char **argv) {
  wpl_log_open();
#ifdef __GLIBC__
  /* Programs print their names, and the real one is different at each run. */
  argv[0] = getenv(WPL_PROGRAM_NAME_VARIABLE) ?: argv[0];
  /* Many programs count on a large malloc() being fresh pages of zeros. Left to itself, the
   * threshold rises as the simulator frees its own arrays, and the program gets those. */
  mallopt(M_MMAP_THRESHOLD, 128 * WPL_KIB);
#endif
  wpl_signals_catch();
  printed = g_string_new(NULL);
  simulator = wpl_simulator_new(
      &(WplSimHost){.read_source = wpl_read_own_source, .print = print, .go_on = go_on});
  wpl_focus_begin(simulator);
}

WplLocker *wpl_runtime_lock(void) {
  return g_rec_mutex_locker_new(&lock);
}

WplSimulator *wpl_runtime_simulator(void) {
  return simulator;
}

cudaError_t wpl_answer(cudaError_t error) {
  if (error != cudaSuccess)
    last_error = error;
  return error;
}

cudaError_t wpl_last_error(bool clears) {
  const cudaError_t error = wpl_sticky_error() ?: last_error;
  if (clears)
    last_error = cudaSuccess;
  return error;
}

cudaError_t wpl_sticky_error(void) {
  return is_failure_seen ? failure : cudaSuccess;
}

void wpl_device_fail(cudaError_t error) {
  failure = error;
}

bool wpl_device_has_failed(void) {
  return failure != cudaSuccess;
}

void wpl_device_recover(void) {
  failure = last_error = cudaSuccess;
  is_failure_seen = false;
}

cudaError_t wpl_synchronize(void) {
  wpl_flush_printed();
  is_failure_seen = wpl_device_has_failed();
  return wpl_answer(failure);
}

void wpl_flush_printed(void) {
  if (printed->len == 0)
    return;
  fwrite(printed->str, 1, printed->len, stdout);
  fflush(stdout);
  g_string_truncate(printed, 0);
}

bool wpl_has_unflushed_print(void) {
  return printed->len > 0;
}

void wpl_give_up(const char *reason) {
  wpl_log_record(WPL_RECORD_REFUSAL, NULL, 0, reason);
  wpl_flush_printed();
  fflush(stdout);
  _exit(EXIT_FAILURE);
}
