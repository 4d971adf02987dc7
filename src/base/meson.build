base_sources = files(
  'base.c',
  'csv.c',
  'fields.c',
  'file.c',
  'file-watcher.c',
  'job.c',
  'json.c',
  'parallel.c',
  'spool.c',
  'text.c',
  'variant.c',
)

base_needs = [src_includes, gio, json_c, libm]
base_dep = declare_dependency(
  link_with: static_library(
    'plyglass-base',
    base_sources,
    c_pch: glib_pch,
    dependencies: base_needs,
  ),
  dependencies: base_needs,
)
