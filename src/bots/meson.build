bots_dep = declare_dependency(
  link_with: static_library(
    'plyglass-bots',
    'bot.c',
    'channel.c',
    'child.c',
    'drawing.c',
    'json.c',
    'keeper.c',
    'log.c',
    'output.c',
    'reply-tree.c',
    'reply.c',
    'request.c',
    dependencies: [core_dep, gio_unix, json_glib],
  ),
  dependencies: [core_dep, gio_unix, json_glib],
)
