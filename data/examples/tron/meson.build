examples += [
  'tron/01-two-rooms.scenario',
  'tron/02-hugging-the-wall.scenario',
  'tron/03-head-on.scenario',
  'tron/04-room-it-cannot-use.scenario',
  'tron/05-three-pockets.scenario',
]
