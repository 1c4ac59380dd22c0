install_data('icons/' + app_id + '.svg',
             install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')

bundled_resources = import('gnome').compile_resources('bundled-resources', 'bundled.xml',
  source_dir: ['.', '../gpu'],
  c_name: 'wpl_bundled',
)
