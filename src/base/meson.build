base_sources = files(
  'archive.c',
  'base.c',
  'csv.c',
  'fields.c',
  'file.c',
  'file-set.c',
  'file-watcher.c',
  'folder.c',
  'job.c',
  'json.c',
  'parallel.c',
  'spool.c',
  'text.c',
  'variant.c',
)

base_needs = [src_includes, gio, json_c, libarchive, libm]
base_dep = declare_dependency(
  link_with: static_library(
    'plyglass-base',
    base_sources,
    c_pch: glib_pch,
    dependencies: base_needs,
    implicit_include_directories: false,  # <archive.h> is libarchive's
  ),
  dependencies: base_needs,
)
