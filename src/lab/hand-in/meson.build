lab_sources += files(
  'class.c',
  'kit.c',
  'names.c',
  'recipe.c',
  'search.c',
  'tidy.c',
)
