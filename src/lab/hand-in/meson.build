lab_sources += files(
  'class.c',
  'code.c',
  'names.c',
  'recipe.c',
  'search.c',
  'tidy.c',
)
