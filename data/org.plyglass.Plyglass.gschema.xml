<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.plyglass.Plyglass" path="/org/plyglass/Plyglass/">
    <key name="window-width" type="i">
      <default>1360</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>860</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the files last opened or saved, newest first</summary>
    </key>
    <key name="tests-folder" type="s">
      <default>''</default>
      <summary>The URI of the folder that holds the user’s tests</summary>
    </key>
    <key name="bots" type="a(sssssi)">
      <default>[]</default>
      <summary>The user’s bots: game, name, command, folder, protocol and timeout in ms</summary>
    </key>
  </schema>
</schemalist>
