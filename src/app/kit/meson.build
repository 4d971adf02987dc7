app_sources += files(
  'choosers.c',
  'companion.c',
  'context.c',
  'dialog.c',
  'focus.c',
  'panel.c',
  'params-form.c',
  'recent.c',
  'settings.c',
  'toast.c',
  'widgets.c',
  'wrap-box.c',
)
