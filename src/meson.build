# Each library may use only those above it.

core_lib = static_library('wpl-core',
  'model/base.c',
  'model/check.c',
  'model/device.c',
  'model/lanes.c',
  'model/rate.c',
  'model/request.c',
  'model/run.c',
  'model/size.c',
  'model/spans.c',
  'model/stats.c',
  'model/totals.c',
  'model/units.c',
  'plan/backend.c',
  'plan/plan.c',
  'plan/sample.c',
  'samples/add-float.c',
  'samples/add-int.c',
  'samples/add-small.c',
  'samples/elementwise.c',
  'samples/hello.c',
  'samples/round-trip.c',
  'samples/samples.c',
  'explain/compare.c',
  'explain/facts.c',
  'explain/findings.c',
  'explain/wording.c',
  include_directories: includes,
  dependencies: base_deps,
)
core_dep = declare_dependency(link_with: core_lib, include_directories: includes,
                              dependencies: base_deps)

formats_lib = static_library('wpl-formats',
  'formats/atomic-file.c',
  'formats/chrome-trace.c',
  'formats/csv.c',
  'formats/fields.c',
  'formats/history.c',
  'formats/json-tree.c',
  'formats/json.c',
  'formats/protocol.c',
  'formats/run-file.c',
  'formats/run-reader.c',
  'formats/run-writer.c',
  'formats/sink.c',
  'formats/span-reader.c',
  'formats/tap.c',
  'formats/text-source.c',
  dependencies: [core_dep, gio_deps, yajl_dep],
)
formats_dep = declare_dependency(link_with: formats_lib, dependencies: [core_dep, gio_deps])

engine_lib = static_library('wpl-engine',
  'engine/buffers.c',
  'engine/cpu-backend.c',
  'engine/cpu-kernels.c',
  'engine/host-info.c',
  'engine/parallel.c',
  'engine/runner.c',
  'engine/timings.c',
  'engine/verify.c',
  # A kernel that overruns adds guard bytes, and on a GPU such sums wrap.
  c_args: '-fwrapv',
  dependencies: core_dep,
)
engine_dep = declare_dependency(link_with: engine_lib, dependencies: core_dep)

worker_sources = files('worker/machine.c', 'worker/main.c')
worker = executable('warpline-worker', worker_sources, gpu_sources,
  dependencies: [engine_dep, formats_dep, gpu_deps],
  install: true,
)

front_lib = static_library('wpl-front',
  'client/batch.c',
  'client/client.c',
  'client/connection.c',
  'client/job.c',
  'draw/bars.c',
  'draw/export.c',
  'draw/layout.c',
  'draw/paint.c',
  'draw/painter.c',
  'draw/palette.c',
  'draw/picture.c',
  'draw/timeline.c',
  'draw/view.c',
  dependencies: [formats_dep, draw_deps],
)
front_dep = declare_dependency(link_with: front_lib, dependencies: [formats_dep, draw_deps])

# The window is built here, after the libraries that it uses and before the program that shows it.
ui_dep = []
if has_ui
  ui_lib = static_library('wpl-ui', ui_sources, c_args: ui_args,
                          dependencies: [front_dep, gtk_dep, adw_dep])
  ui_dep = declare_dependency(link_whole: ui_lib, compile_args: ui_args,
                              dependencies: [front_dep, gtk_dep, adw_dep])
endif

warpline = executable('warpline',
  'cli/cli.c',
  'cli/compare.c',
  'cli/devices.c',
  'cli/export.c',
  'cli/files.c',
  'cli/options.c',
  'cli/report.c',
  'cli/run.c',
  'cli/samples.c',
  'cli/summary.c',
  'cli/terminal.c',
  'main.c',
  dependencies: [front_dep, ui_dep],
  install: true,
)
