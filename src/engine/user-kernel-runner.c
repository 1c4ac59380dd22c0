#include "engine/user-kernel-runner.h"

#include "base/i18n.h"
#include "engine/timings.h"
#include "engine/user-kernel-request.h"
#include "exercises/goals.h"
#include "explain/request-text.h"
#include "kernel/hints.h"
#include "kernel/launch-shape.h"
#include "kernel/tasks.h"

#include <string.h>

#define SOLUTION_PASSES 7

/* Gives the run's verdict to the first size that fails. */
static bool check_size(const WplHarness *main_harness, WplCase tried, GError **error) {
  WplRun *run = main_harness->run;
  g_autoptr(WplRun) trial = wpl_run_new(&run->request);
  WplRequest *request = &trial->request;
  WplHarness harness;
  request->size = tried.size;
  request->seed = tried.seed == 1 ? request->seed : tried.seed;
  request->mode = WPL_MODE_PAGEABLE;
  for (WplOption option = WPL_FIRST_PLAN_OPTION; option < WPL_N_OPTIONS; option++)
    wpl_option_set(request, option, WPL_UNKNOWN);
  wpl_harness_init(&harness, main_harness->backend, main_harness->sample, trial, NULL);
  harness.answer = main_harness->answer;
  harness.solver = main_harness->solver;
  harness.deadline_ns = main_harness->deadline_ns;
  bool ok = wpl_harness_mount(&harness, request, error) && wpl_harness_try(&harness, error);
  ok &= wpl_harness_clear(&harness, ok ? error : NULL);
  if (!ok || trial->status == WPL_STATUS_FAIL) {
    g_array_unref(run->faults);
    run->faults = g_array_ref(trial->faults);
  }
  if (ok && trial->status == WPL_STATUS_FAIL) {
    const WplCheck check = run->check;
    run->check = trial->check;
    trial->check = check;
    run->status = WPL_STATUS_FAIL;
    run->message = g_steal_pointer(&trial->message);
  }
  return ok;
}

typedef struct {
  WplInstance *instance; /* of the main run; NULL for a sample */
  int64_t trial_size;    /* that is being checked, or that failed; else 0 */
} FollowUp;

/* A grid that was set by hand need not cover more than it was set for. */
static bool check_other_sizes(WplHarness *harness, FollowUp *follow_up, GError **error) {
  WplRun *run = harness->run;
  const WplExercise *exercise = harness->sample->exercise;
  const int64_t most =
      run->request.source.grid > 0 ? run->request.size / MAX(run->request.chunks, 1) : INT64_MAX;
  const bool is_matrix_by_hand = run->request.source.grid > 0 && exercise->threads[1];
  wpl_progress_report(harness->progress, _("Checking awkward sizes"), 0.88);
  run->of.kernel.n_other_sizes = 0;
  for (size_t i = 1; i < exercise->cases->len; i++) {
    WplCase tried = *wpl_exercise_case(exercise, i);
    const int64_t size = tried.size =
        wpl_form_size(exercise, &harness->answer->binding.form, tried.size);
    if (size > (is_matrix_by_hand ? most / size : most) || size == run->request.size)
      continue;
    follow_up->trial_size = size;
    if (!check_size(harness, tried, error))
      return false;
    if (run->status != WPL_STATUS_PASS)
      return true;
    run->of.kernel.n_other_sizes++;
  }
  follow_up->trial_size = 0;
  return true;
}

static bool time_kernels(const WplHarness *harness, int64_t *median_ns, GError **error) {
  WplBackend *backend = harness->backend;
  g_autofree WplStepTime *steps = g_new0(WplStepTime, harness->plan->steps->len);
  int64_t sums_ns[SOLUTION_PASSES] = {0};
  int64_t once_ns = 0;
  if (!backend->class->time_total(backend, &once_ns, error))
    return false;
  const size_t count = (size_t)MIN(wpl_quick_repetitions(once_ns) / 2 | 1, SOLUTION_PASSES);
  for (size_t pass = 0; pass < count; pass++) {
    if (!backend->class->time_steps(backend, &(WplRepetition){.steps = steps}, error))
      return false;
    for (size_t i = 0; i < harness->plan->steps->len; i++)
      if (wpl_plan_step(harness->plan, i)->kind == WPL_STEP_LAUNCH)
        sums_ns[pass] += steps[i].duration_ns;
  }
  *median_ns = wpl_spread_of(sums_ns, count).median_ns;
  return true;
}

/* Whether they move as many bytes, and work them out in the same way. */
static bool do_same_work(const WplAnswer *a, const WplAnswer *b) {
  bool is_same = true;
  for (size_t i = 0; i < a->signature.n_parameters; i++)
    is_same &= wpl_element_bytes(a->binding.form.elements[i]) ==
                   wpl_element_bytes(b->binding.form.elements[i]) &&
               !(a->binding.form.used[i] & WPL_ALLOW_OWN);
  return is_same;
}

/* NULL if there is none to hold the answer against. It completes `solved`. */
static WplAnswer *prepare_solution(const WplHarness *harness, WplRun *solved) {
  const WplSourceRequest *source = &harness->run->request.source;
  WplCompiler *compiler = wpl_solver_get_compiler(harness->solver);
  g_autofree char *text = g_strdup(source->solution) ?: wpl_task_solution(harness->answer->task);
  g_autoptr(WplReading) reading =
      text ? wpl_compiler_read(compiler, text, source->solution_syntax, NULL) : NULL;
  g_autoptr(WplAnswer) solution =
      reading ? wpl_answer_new(reading, harness->answer->task, true) : NULL;
  solved->request.block = solved->request.source.block_y = solved->request.source.grid =
      WPL_UNKNOWN;
  if (!solution || solution->objection || !do_same_work(harness->answer, solution) ||
      !wpl_compile(compiler, solution, &harness->backend->device, &solved->of.kernel, NULL) ||
      !wpl_choose_launch_rule(solution, harness->instance, &solved->request, NULL))
    return NULL;
  solved->request.block =
      solved->request.block > 0 ? solved->request.block : harness->sample->default_block;
  return g_steal_pointer(&solution);
}

/* On the same buffers, by the same clock. */
static bool time_solution(WplHarness *harness, GError **error) {
  WplRun *run = harness->run;
  const WplAnswer *own = harness->answer;
  g_autoptr(WplRun) solved = wpl_run_new(&run->request);
  if (run->request.work > 1 || run->request.start == WPL_START_COLD)
    return true;
  wpl_progress_report(harness->progress, _("Timing the tuned solution"), 0.92);
  g_autoptr(WplAnswer) solution = prepare_solution(harness, solved);
  if (!solution)
    return true;
  WplSolver *solver = g_steal_pointer(&harness->solver);
  harness->answer = solution;
  bool ok = wpl_harness_mount(harness, &solved->request, error) &&
            time_kernels(harness, &run->of.kernel.solution_ns, error);
  ok &= wpl_harness_clear(harness, ok ? error : NULL);
  harness->answer = own;
  harness->solver = solver;
  return ok;
}

/* The back end holds one plan at a time, so the other sizes wait until the harness is clear. */
static bool go_on(WplHarness *harness, void *data, GError **error) {
  FollowUp *follow_up = data;
  const bool is_timed = !wpl_run_is_simulated(harness->run);
  const bool has_other_sizes = harness->instance && harness->answer->own_size == 0 &&
                               !harness->run->request.source.is_one_case;
  follow_up->instance = harness->instance ? wpl_instance_ref(harness->instance) : NULL;
  if (is_timed && wpl_run_kernel(harness->run)->printed_bytes > 0)
    wpl_run_warn(harness->run, "printing",
                 _("The kernel prints, so its time says little about its work."));
  return harness->run->status != WPL_STATUS_PASS ||
         ((!is_timed || time_solution(harness, error)) && wpl_harness_clear(harness, error) &&
          (!has_other_sizes || check_other_sizes(harness, follow_up, error)));
}

static void blame_size(WplRun *run, const WplInstance *whole, int64_t size) {
  g_autoptr(WplInstance) tried = wpl_instance_new(whole->exercise, &whole->form, size, 1, NULL);
  g_autofree char *values = tried ? wpl_instance_describe(tried) : NULL;
  g_autofree char *cause = run->message;
  g_autofree char *shown = values && strchr(values, ',')
                               ? g_strdup_printf("%s (%s)", wpl_format_count(size).text, values)
                               : g_strdup(wpl_format_count(size).text);
  run->message = g_strdup_printf(
      _("It is right for %s, but not for %s. %s"),
      wpl_format_plural(run->request.size, "%s element", "%s elements").text, shown, cause);
}

/* A kernel that fills shared memory for one shape of block runs past it, or leaves gaps, in
 * another. */
static void doubt_block(const WplAnswer *answer, WplRun *run) {
  bool strays = false;
  for (size_t i = 0; i < run->faults->len; i++) {
    const WplFault *fault = &g_array_index(run->faults, WplFault, i);
    strays |= fault->kind == WPL_FAULT_OUT_OF_BOUNDS || fault->kind == WPL_FAULT_UNINITIALIZED;
  }
  bool has_shared = false;
  WPL_FOR_EACH_BELOW (each, answer->function->node)
    has_shared |= wpl_node_is(each, "CUDASharedAttr");
  if (!answer->has_usual_block || !strays || !has_shared || run->request.block <= 0)
    return;
  wpl_diagnostics_add(
      run->of.kernel.diagnostics, WPL_SEVERITY_NOTE,
      wpl_source_line(answer->reading->source, answer->function->node->begin),
      wpl_text_printf(_("Nothing says what blocks it is written for, so it got %s."),
                      wpl_launch_text(&run->request).text)
          .text,
      wpl_text_printf(_("If its shared memory is sized for others, name them in a comment, as in "
                        "“// launch: block=%s”."),
                      run->request.source.block_y > 0 ? "16x16" : "512")
          .text);
}

void wpl_user_kernel_measure(WplSolver *solver, const WplAnswer *answer, WplBackend *backend,
                             WplRun *run, const WplFocus *focus, const WplProgress *progress) {
  const WplSample sample = wpl_task_widened(answer->task, &run->request);
  FollowUp follow_up = {0};
  WplHarness harness;
  wpl_harness_init(&harness, backend, &sample, run, progress);
  harness.answer = answer;
  harness.solver = solver;
  harness.focus = focus;
  /* The simulator catches what is printed, and explains its own faults. */
  harness.console = backend->class->simulate ? NULL : wpl_console_new(&run->of.kernel);
  wpl_run_in_harness(&harness, go_on, &follow_up);
  g_autoptr(WplInstance) instance = follow_up.instance;
  if (harness.console) {
    g_autofree char *complaints = wpl_console_free(harness.console);
    wpl_explain_fault(run, complaints);
  }
  doubt_block(answer, run);
  if (instance && instance->exercise->complexity)
    run->of.kernel.complexity =
        wpl_expression_value(instance->exercise->complexity, instance->variables);
  if (instance && follow_up.trial_size > 0)
    blame_size(run, instance, follow_up.trial_size);
  if (instance && wpl_run_is_simulated(run))
    wpl_goals_judge(instance, run);
}
