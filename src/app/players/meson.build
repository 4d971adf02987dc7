app_sources += files(
  'bot-list.c',
  'params-panel.c',
  'player-panel.c',
  'player-picker.c',
)
