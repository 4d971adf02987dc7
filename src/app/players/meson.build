app_sources += files(
  'bot-list.c',
  'player-panel.c',
  'player-picker.c',
)
