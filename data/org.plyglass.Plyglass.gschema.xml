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
    <key name="sidebar-visible" type="b">
      <default>true</default>
      <summary>Whether the sidebar shows in a window that is wide enough</summary>
    </key>
    <key name="sidebar-page" type="s">
      <default>'examples'</default>
      <summary>The page that the sidebar shows</summary>
    </key>
    <key name="panels" type="a{sv}">
      <default>{}</default>
      <summary>Which panels are open, by name</summary>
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
    <key name="lesson-progress" type="a{s(ub)}">
      <default>{}</default>
      <summary>For each lesson: the step last shown, from 0, and whether it was finished</summary>
    </key>
  </schema>
</schemalist>
