examples += [
  'tron/01-two-rooms.scenario',
  'tron/02-hugging-the-wall.scenario',
  'tron/03-head-on.scenario',
  'tron/04-room-it-cannot-use.scenario',
  'tron/05-three-pockets.scenario',
  'tron/11-first-to-the-door.scenario',
  'tron/12-expecting-the-worst.scenario',
  'tron/13-one-chain-of-chambers.scenario',
  'tron/14-the-longest-trail.scenario',
  'tron/21-alpha-beta-on-one-slide.scenario',
  'tron/22-a-tree-from-playouts.scenario',
]
