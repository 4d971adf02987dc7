bots_sources = files(
  'bot.c',
  'sandboxed.c',
  'server.c',
  'starter.c',
  'watcher.c',
  'protocol/drawing.c',
  'protocol/line.c',
  'protocol/node-content.c',
  'protocol/node-list.c',
  'protocol/node-trim.c',
  'protocol/output.c',
  'protocol/part.c',
  'protocol/piece.c',
  'protocol/reader.c',
  'protocol/reply.c',
  'protocol/reply-tree.c',
  'protocol/request.c',
  'protocol/salvage.c',
  'protocol/salvage-tree.c',
  'protocol/span.c',
  'protocol/warnings.c',
  'transport/channel.c',
  'transport/inbox.c',
  'transport/log.c',
  'transport/program.c',
)

bots_needs = [document_dep, os_dep]
bots_dep = declare_dependency(
  link_with: static_library(
    'plyglass-bots',
    bots_sources,
    starters_resource,
    c_pch: glib_pch,
    dependencies: bots_needs,
  ),
  dependencies: bots_needs,
)
