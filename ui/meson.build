ui_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

ui_sources = files(
  'application.c',
  'data-pane.c',
  'details-pane.c',
  'findings-pane.c',
  'history-list.c',
  'pickers.c',
  'results-page.c',
  'run-page.c',
  'settings.c',
  'size-picker.c',
  'steps-order.c',
  'steps-pane.c',
  'table.c',
  'timeline-input.c',
  'timeline-view.c',
  'verdict.c',
  'widgets.c',
  'window-files.c',
  'window-history.c',
  'window-runs.c',
  'window.c',
)
ui_sources += import('gnome').compile_resources('resources', 'resources.xml',
                                                source_dir: ['.', '../data/icons'], c_name: 'wpl')
