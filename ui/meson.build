ui_files = [
  'algorithm-panel.ui',
  'arena-form.ui',
  'arena-games.ui',
  'arena-lineup.ui',
  'arena-results.ui',
  'arena-window.ui',
  'bot-comparison.ui',
  'bot-dialog.ui',
  'bot-panel.ui',
  'breakpoint-list.ui',
  'compare-controls.ui',
  'compare-lane.ui',
  'compare-window.ui',
  'decision-card.ui',
  'edit-bar.ui',
  'expectation-dialog.ui',
  'expectations-panel.ui',
  'figure-choices.ui',
  'figure-dialog.ui',
  'lesson-pane.ui',
  'new-game-dialog.ui',
  'notes-dialog.ui',
  'play-bar.ui',
  'player-panel.ui',
  'predict-card.ui',
  'readings-dialog.ui',
  'selection-card.ui',
  'setup-dialog.ui',
  'step-bar.ui',
  'style.css',
  'suite-page.ui',
  'test-dialog.ui',
  'time-bar.ui',
  'tree-panel.ui',
  'window.ui',
]

ui_entries = ''
foreach file : ui_files
  ui_entries += '<file>@0@</file>'.format(file)
endforeach
ui_resource = gnome.compile_resources(
  'ui-resource',
  configure_file(
    input: 'ui.gresource.xml.in',
    output: 'ui.gresource.xml',
    configuration: {'FILES': ui_entries},
  ),
  source_dir: meson.current_source_dir(),
  c_name: 'ply_ui',
)
