app_sources += files(
  'choosers.c',
  'companion.c',
  'dialog.c',
  'errand.c',
  'focus.c',
  'panel.c',
  'params-form.c',
  'recent.c',
  'settings.c',
  'toast.c',
  'widgets.c',
  'wrap-box.c',
)
