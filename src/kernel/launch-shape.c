#include "kernel/launch-shape.h"

#include "base/units.h"
#include "kernel/tile-side.h"

#include <math.h>
#include <string.h>

#define MAX_BLOCK_THREADS 1024
#define FLAT_BLOCK 256

WplWork wpl_work_of(const WplInstance *instance) {
  WplWork work;
  memcpy(work.values, instance->variables, sizeof work.values);
  memcpy(work.threads, instance->threads, sizeof work.threads);
  return work;
}

static double volume_of(WplHostValue value) {
  return value.parts[0] * value.parts[1] * value.parts[2];
}

static uint32_t as_count(double number) {
  return number > 0 ? (uint32_t)fmin(number, UINT32_MAX) : 0;
}

static void take_block(WplLaunch *launch, WplHostValue block) {
  const bool is_empty = !(volume_of(block) > 0);
  launch->block_threads = is_empty ? 0 : as_count(block.parts[0]);
  launch->block_y = MAX(as_count(block.parts[1]), 1);
  launch->block_z = MAX(as_count(block.parts[2]), 1);
}

bool wpl_launch_take_shape(WplLaunch *launch, const WplHostStep *step) {
  take_block(launch, step->block);
  launch->n_blocks = volume_of(step->grid) > 0 ? as_count(step->grid.parts[0]) : 0;
  launch->grid_y = MAX(as_count(step->grid.parts[1]), 1);
  launch->grid_z = MAX(as_count(step->grid.parts[2]), 1);
  launch->shared_bytes = as_count(step->shared_bytes.number);
  return !isnan(volume_of(step->grid) * volume_of(step->block)) &&
         wpl_host_is_number(step->shared_bytes);
}

/* Sets `numbers` to the task's, and gives a bit for each of those that follows the size. */
static uint32_t give_numbers(const WplAnswer *answer, const WplWork *work, double *numbers) {
  uint32_t sizes = 0;
  for (size_t i = 0; i < answer->function->n_parameters; i++) {
    const size_t given = answer->binding.given[i];
    if (given == WPL_FROM_PROGRAM || answer->function->parameters[i].type.is_pointer)
      continue;
    numbers[i] = work->values[given];
    sizes |= 1U << i;
  }
  return answer->own_size > 0 ? 0 : sizes;
}

/* The values that are the same at every size may share a constant with the block. */
static uint32_t sizes_among(const WplAnswer *answer, uint32_t numbers) {
  for (size_t i = 0; i < answer->function->n_parameters; i++)
    if (numbers >> i & 1 &&
        !wpl_expression_uses(answer->signature.parameters[answer->binding.given[i]].value))
      numbers &= ~(1U << i);
  return numbers;
}

static WplHostTrace *relaunch(const WplAnswer *answer, const WplWork *work, double *numbers) {
  const uint32_t given = give_numbers(answer, work, numbers);
  const WplHostStep *own = wpl_clues_launch(&answer->clues);
  uint32_t mask = sizes_among(answer, given);
  for (size_t i = 0; i < answer->function->n_parameters; i++)
    mask |=
        given & (uint32_t)(!wpl_host_is_number(own->arguments[i]) ||
                           !((answer->clues.block_depends | answer->clues.grid_depends) >> i & 1))
                    << i;
  return wpl_clues_relaunch(&answer->clues, answer->reading->outline, mask, numbers);
}

/* Whether the program's own launch has a thread for each of its own elements. False if the program
 * takes any size. */
static bool covers_own_size(const WplAnswer *answer, uint32_t sizes) {
  const WplHostStep *own = wpl_clues_launch(&answer->clues);
  double variables[WPL_MAX_VARIABLES] = {0};
  double side = NAN;
  for (size_t i = 0; i < answer->function->n_parameters; i++)
    if (sizes >> i & 1)
      side = variables[answer->binding.given[i]] =
          wpl_host_is_number(own->arguments[i]) ? own->arguments[i].number : NAN;
  for (size_t i = 0; i < answer->signature.n_parameters; i++)
    variables[i] = answer->binding.form.used[i] & WPL_ALLOW_SQUARE ? side : variables[i];
  variables[WPL_SLOT_SIZE] = side;
  double needed = 1;
  for (size_t axis = 0; axis < WPL_MAX_EXTENTS && answer->task->exercise->threads[axis]; axis++)
    needed *= wpl_expression_value(answer->task->exercise->threads[axis], variables);
  return volume_of(own->grid) * volume_of(own->block) >= needed;
}

/* A program need be right only at its own size, so its launch is taken only as far as it scales. */
static WplLaunchRule rule_for(const WplAnswer *answer, const WplWork *work, WplHostValue *block) {
  double numbers[WPL_MAX_PARAMETERS] = {0};
  g_autoptr(WplHostTrace) trace = answer->clues.host ? relaunch(answer, work, numbers) : NULL;
  if (!trace || trace->steps->len == 0 || isnan(volume_of(wpl_host_trace_step(trace, 0)->block)))
    return WPL_LAUNCH_USUAL;
  const WplHostStep *step = wpl_host_trace_step(trace, 0);
  const uint32_t sizes = sizes_among(answer, give_numbers(answer, work, numbers));
  const bool is_own_size_covered = sizes && covers_own_size(answer, sizes);
  *block = step->block;
  if (is_own_size_covered && volume_of(step->block) > MAX_BLOCK_THREADS &&
      volume_of(wpl_clues_launch(&answer->clues)->block) <= MAX_BLOCK_THREADS)
    return WPL_LAUNCH_USUAL;
  const bool is_stuck =
      is_own_size_covered && answer->function->uses_blocks && !(step->grid.depends & sizes);
  return is_stuck || isnan(volume_of(step->grid)) ? WPL_LAUNCH_COVERING : WPL_LAUNCH_AS_HOST;
}

static WplHostValue first_block_of(const WplAnswer *answer, const WplInstance *instance) {
  g_autoptr(WplHostTrace) trace = wpl_answer_walk(answer, instance);
  for (size_t i = 0; i < trace->steps->len; i++)
    if (wpl_host_trace_step(trace, i)->kind == WPL_STEP_LAUNCH)
      return wpl_host_trace_step(trace, i)->block;
  return wpl_host_as_dim3(wpl_host_integer(FLAT_BLOCK));
}

static void take_usual_shape(WplAnswer *answer, WplRequest *request) {
  const WplShape *shape = &answer->reading->source->shape;
  answer->has_usual_block = request->block == WPL_UNKNOWN && shape->block[0] <= 0;
  if (request->block == WPL_UNKNOWN && shape->block[0] > 0) {
    request->block = shape->block[0];
    request->source.block_y = shape->block[1];
  } else if (request->block == WPL_UNKNOWN && answer->task->default_block_y > 0) {
    const WplSample *task = answer->task;
    const int64_t side =
        wpl_tile_side(answer->reading->outline, answer->function, task->default_block_y);
    request->block = answer->function->uses_y ? side ?: task->default_block : FLAT_BLOCK;
    request->source.block_y =
        answer->function->uses_y ? side ?: task->default_block_y : WPL_UNKNOWN;
  }
  if (request->source.grid == WPL_UNKNOWN) {
    request->source.grid = shape->grid[0];
    request->source.grid_y = shape->grid[1];
  }
}

bool wpl_choose_launch_rule(WplAnswer *answer, const WplInstance *instance, WplRequest *request,
                            GError **error) {
  const WplShape *shape = &answer->reading->source->shape;
  const bool is_kernel = answer->function->is_kernel;
  WplHostValue block = is_kernel ? (WplHostValue){0} : first_block_of(answer, instance);
  WplLaunch own = {0};
  answer->rule = !is_kernel ? WPL_LAUNCH_AS_HOST
                 : instance && !shape->is_given
                     ? rule_for(answer, (WplWork[]){wpl_work_of(instance)}, &block)
                     : WPL_LAUNCH_USUAL;
  take_block(&own, block);
  /* A request that was completed before has the program's own block in it. */
  const bool is_by_hand = request->source.grid > 0 ||
                          (request->block > 0 && (request->block != own.block_threads ||
                                                  MAX(request->source.block_y, 1) != own.block_y));
  if (is_by_hand && !is_kernel)
    return wpl_fail(error, WPL_CAUSE_BAD_REQUEST,
                    _("%s launches its kernels itself, so it takes no block and no grid."),
                    answer->function->node->name);
  answer->rule = is_by_hand ? WPL_LAUNCH_USUAL : answer->rule;
  if (answer->rule == WPL_LAUNCH_USUAL) {
    take_usual_shape(answer, request);
  } else if (own.block_threads - 1 < MAX_BLOCK_THREADS) {
    request->block = own.block_threads;
    request->source.block_y = own.block_y > 1 ? (int64_t)own.block_y : WPL_UNKNOWN;
  }
  return true;
}

static size_t divide_up(size_t count, size_t each) {
  return (count - 1) / MAX(each, 1) + 1;
}

/* A thread's elements of a matrix lie one under another. A kernel that never asks for y counts them
 * all in a row. */
static void cover(const WplAnswer *answer, WplWork work, const WplDevice *device,
                  WplLaunch *launch) {
  const WplShape *shape = &answer->reading->source->shape;
  const size_t each = (size_t)MAX(shape->each, 1);
  const size_t volume = (size_t)launch->block_threads * launch->block_y * launch->block_z;
  const size_t threads = volume ?: 1;
  const bool is_matrix = answer->task->exercise && answer->task->exercise->threads[1] &&
                         (answer->function->uses_y || launch->block_y > 1);
  launch->grid_y = launch->grid_z = 1;
  if (is_matrix) {
    /* Its program does not show which way round it wants them. */
    if (answer->rule == WPL_LAUNCH_COVERING)
      work.threads[0] = work.threads[1] = MAX(work.threads[0], work.threads[1]);
    launch->n_blocks = divide_up(work.threads[0], launch->block_threads);
    launch->grid_y = as_count((double)divide_up(work.threads[1], launch->block_y * each));
    launch->grid_z = as_count((double)divide_up(work.threads[2], launch->block_z));
  } else if (!launch->is_rounded_down || each > 1) {
    launch->n_blocks =
        divide_up(work.threads[0] * work.threads[1] * work.threads[2], threads * each);
  }
  if (shape->fills_device && device->resident_threads > 0)
    launch->n_blocks =
        MIN(launch->n_blocks,
            MAX((size_t)device->resident_threads / threads / (launch->grid_y ?: 1), 1));
}

static void shape_as_usual(const WplAnswer *answer, const WplWork *work, const WplRequest *request,
                           const WplDevice *device, WplLaunch *launch) {
  const WplExercise *exercise = answer->task->exercise;
  launch->block_y = (uint32_t)MAX(request->source.block_y, 1);
  launch->block_z = exercise && request->block == answer->task->default_block &&
                            launch->block_y == answer->task->default_block_y
                        ? (uint32_t)MAX(exercise->block_z, 1)
                        : 1;
  launch->grid_y = launch->grid_z = 1;
  if (request->block > 0) {
    launch->block_threads = (uint32_t)request->block;
    cover(answer, *work, device, launch);
  }
  if (request->source.grid > 0) {
    launch->n_blocks = (size_t)request->source.grid;
    launch->grid_y = (uint32_t)MAX(request->source.grid_y, 1);
  }
}

static uint32_t usual_shared_bytes(const WplAnswer *answer, const WplLaunch *launch) {
  const int64_t asked = answer->reading->source->shape.shared_bytes;
  size_t width = 0;
  for (size_t i = 0; i < answer->signature.n_parameters; i++)
    if (wpl_parameter_is_buffer(&answer->signature.parameters[i]))
      width = MAX(width, wpl_element_bytes(answer->binding.form.elements[i]));
  return asked >= 0 ? (uint32_t)asked
         : answer->reading->outline->has_dynamic_shared
             ? as_count((double)width * launch->block_threads * launch->block_y * launch->block_z)
             : 0;
}

bool wpl_shape_launch(const WplAnswer *answer, const WplWork *work, const WplRequest *request,
                      const WplDevice *device, WplLaunch *launch, double *numbers, GError **error) {
  give_numbers(answer, work, numbers);
  g_autoptr(WplHostTrace) trace = answer->clues.host ? relaunch(answer, work, numbers) : NULL;
  const WplHostStep *step = trace && trace->steps->len > 0 ? wpl_host_trace_step(trace, 0)
                                                           : wpl_clues_launch(&answer->clues);
  if (answer->rule == WPL_LAUNCH_USUAL || !step) {
    shape_as_usual(answer, work, request, device, launch);
  } else {
    wpl_launch_take_shape(launch, step);
    if (answer->rule == WPL_LAUNCH_COVERING || !trace || trace->steps->len == 0)
      cover(answer, *work, device, launch);
  }
  if (answer->rule == WPL_LAUNCH_USUAL || !step || !wpl_host_is_number(step->shared_bytes))
    launch->shared_bytes = usual_shared_bytes(answer, launch);
  for (size_t i = 0; step && i < answer->function->n_parameters; i++) {
    if (answer->binding.given[i] != WPL_FROM_PROGRAM)
      continue;
    if (!wpl_host_is_number(step->arguments[i]))
      return wpl_fail(error, WPL_CAUSE_UNSUPPORTED,
                      _("Warpline cannot work out what the program would give %s at this size."),
                      answer->function->parameters[i].name);
    numbers[i] = step->arguments[i].number;
  }
  return true;
}
