#include "cli/interrupt.h"

#include <semaphore.h>
#include <signal.h>

static volatile sig_atomic_t caught;
static sem_t alarm_bell;
static GCancellable *cancellable;

static void on_signal(int number) {
  caught = number;
  sem_post(&alarm_bell);
}

/* A handler may not cancel anything itself. */
static void *cancel_when_rung(void *unused) {
  while (sem_wait(&alarm_bell) != 0)
    continue;
  g_cancellable_cancel(cancellable);
  return NULL;
}

void wpl_catch_interrupt(void) {
  static const int numbers[] = {SIGINT, SIGTERM};
  const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_RESETHAND};
  cancellable = g_cancellable_new();
  sem_init(&alarm_bell, 0, 0);
  g_thread_unref(g_thread_new("interrupt", cancel_when_rung, NULL));
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
    struct sigaction before;
    /* What was started with a signal ignored is meant to outlive it. */
    if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(numbers[i], &action, NULL);
  }
}

GCancellable *wpl_interrupt_cancellable(void) {
  return cancellable;
}

bool wpl_was_interrupted(void) {
  return caught != 0;
}

void wpl_yield_to_interrupt(void) {
  if (caught)
    raise(caught);
}
