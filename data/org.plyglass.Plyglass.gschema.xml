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
    <key name="keep-notices" type="b">
      <default>false</default>
      <summary>Whether a notice stays until it is closed or replaced</summary>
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
    <key name="bot-start-times" type="a{si}">
      <default>{}</default>
      <summary>For a bot, as its game, a colon and its name: the extra ms for its first move</summary>
    </key>
    <key name="new-game-players" type="a{sas}">
      <default>{}</default>
      <summary>For each game, the players that New last seated: an agent’s name, or “bot:” and a bot’s</summary>
    </key>
    <key name="lesson-progress" type="a{s(ub)}">
      <default>{}</default>
      <summary>For each lesson: the step last shown, from 0, and whether it was finished</summary>
    </key>
    <key name="grading-tests" type="s">
      <default>''</default>
      <summary>The folder of tests to grade against</summary>
    </key>
    <key name="grading-submissions" type="s">
      <default>''</default>
      <summary>The folder of submissions to grade</summary>
    </key>
    <key name="grading-commands" type="s">
      <default>'node {}/bot.cjs\npython3 {}/bot.py\njava -cp {} Bot\n{}/bot'</default>
      <summary>The commands that run a submission, one a line</summary>
    </key>
    <key name="grading-builds" type="s">
      <default>'cc -O2 -o {}/bot {}/bot.c -lm\nc++ -O2 -o {}/bot {}/bot.cpp\njavac -encoding UTF-8 -cp {} -d {} {}/Bot.java'</default>
      <summary>The commands that build a submission, one a line</summary>
    </key>
    <key name="grading-build-seconds" type="i">
      <default>120</default>
      <summary>The time for a submission’s build, in seconds</summary>
    </key>
    <key name="grading-variables" type="s">
      <default>''</default>
      <summary>The environment variables that submissions get, one a line</summary>
    </key>
    <key name="grading-opponents" type="s">
      <default>''</default>
      <summary>The agents that submissions play against, with commas between them</summary>
    </key>
    <key name="grading-board" type="s">
      <default>''</default>
      <summary>The scenario that submissions play their games from</summary>
    </key>
    <key name="grading-seed" type="s">
      <default>'1'</default>
      <summary>The seed of a submission’s first game</summary>
    </key>
    <key name="grading-protocol" type="s">
      <default>'json'</default>
      <summary>How submissions are spoken to</summary>
    </key>
    <key name="grading-exposed" type="s">
      <default>''</default>
      <summary>The paths that submissions may read, with colons between them</summary>
    </key>
    <key name="grading-games" type="i">
      <default>0</default>
      <summary>The number of seeded games against each opponent</summary>
    </key>
    <key name="grading-timeout" type="i">
      <default>1000</default>
      <summary>A submission’s time for a move, in ms</summary>
    </key>
    <key name="grading-memory" type="i">
      <default>512</default>
      <summary>A submission’s memory, in MiB</summary>
    </key>
  </schema>
</schemalist>
