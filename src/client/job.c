#include "client/job.h"

typedef struct {
  const WplJobClass *class;
  void *owner;
  void *input;
  GMutex lock; /* of what follows */
  char *stage; /* reported, and not yet heard */
  double fraction;
} Job;

static void job_free(void *data) {
  Job *job = data;
  g_mutex_clear(&job->lock);
  g_free(job->stage);
  g_free(job);
}

static gboolean hear_progress(void *task) {
  Job *job = g_task_get_task_data(task);
  g_mutex_lock(&job->lock);
  g_autofree char *stage = g_steal_pointer(&job->stage);
  const double fraction = job->fraction;
  g_mutex_unlock(&job->lock);

  if (job->owner && !g_cancellable_is_cancelled(g_task_get_cancellable(task)))
    job->class->on_progress(job->owner, stage, fraction);
  return G_SOURCE_REMOVE;
}

/* Reports that come faster than they are heard replace one another. */
static void report(void *task, const char *stage, double fraction) {
  Job *job = g_task_get_task_data(task);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
  if (!job->stage) {
    g_autoptr(GSource) source = g_idle_source_new();
    g_task_attach_source(task, source, hear_progress);
  }
  g_free(job->stage);
  job->stage = g_strdup(stage);
  job->fraction = fraction;
}

static void work(GTask *task, void *source, void *data, GCancellable *cancellable) {
  Job *job = data;
  GError *error = NULL;
  const WplProgress progress = {job->class->on_progress ? report : NULL, task};
  void *result = job->class->work(job->input, &progress, cancellable, &error);
  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, result, job->class->free_result);
}

/* The owner and the input are let go here, because the task itself may end on its thread. */
static void finish(GObject *source, GAsyncResult *task, void *data) {
  Job *job = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GObject) owner = g_steal_pointer(&job->owner);
  void *result = g_task_propagate_pointer(G_TASK(task), &error);

  if (!g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(task))))
    job->class->on_done(owner, job->input, result, error);
  if (result && job->class->free_result)
    job->class->free_result(result);
  if (job->class->free_input)
    job->class->free_input(job->input);
}

void wpl_job_start(const WplJobClass *class, void *owner, void *input, GCancellable *cancellable) {
  Job *job = g_new0(Job, 1);
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, finish, job);
  job->class = class;
  job->owner = g_object_ref(owner);
  job->input = input;
  g_mutex_init(&job->lock);
  g_task_set_task_data(task, job, job_free);
  g_task_run_in_thread(task, work);
}
