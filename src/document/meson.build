document_sources = files(
  'check.c',
  'comments.c',
  'expectation.c',
  'pasted-text.c',
  'scenario.c',
  'condition/condition.c',
  'condition/facts.c',
  'condition/parse.c',
  'format/branch-read.c',
  'format/branch-write.c',
  'format/position-io.c',
  'format/quote.c',
  'format/scenario-files.c',
  'format/scenario-read.c',
  'format/scenario-write.c',
  'format/wrapping.c',
)

document_needs = [model_dep]
document_dep = declare_dependency(
  link_with: static_library(
    'plyglass-document',
    document_sources,
    c_pch: glib_pch,
    dependencies: document_needs,
  ),
  dependencies: document_needs,
)
