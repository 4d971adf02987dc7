project(
  'plyglass',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.plyglass.Plyglass'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')
pkgdatadir = get_option('prefix') / get_option('datadir') / 'plyglass'

# The API is pinned to the oldest stack that we support, so that newer calls fail to build.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="plyglass"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzz')
  assert(cc.get_id() == 'clang', 'The fuzz targets need clang: set CC=clang')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

libm = cc.find_library('m', required: false)
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gio_unix = dependency('gio-unix-2.0', include_type: 'system')
json_c = dependency('json-c', version: '>= 0.15', include_type: 'system')
libarchive = dependency('libarchive', version: '>= 3.4', include_type: 'system')
libsoup = dependency('libsoup-3.0', version: '>= 3.2', include_type: 'system')
pangocairo = dependency('pangocairo', include_type: 'system')
window = get_option('window')
gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system', required: window)
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system', required: window)
has_window = gtk.found() and adwaita.found()

subdir('docs')
subdir('po')
subdir('data')
if has_window
  subdir('ui')
endif
subdir('src')
if get_option('tests')
  subdir('tests')
endif
