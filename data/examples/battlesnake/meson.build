examples += [
  'battlesnake/01-the-tail-will-have-moved.scenario',
  'battlesnake/02-a-stacked-tail-stays.scenario',
  'battlesnake/03-head-to-head.scenario',
  'battlesnake/04-too-deep-in-the-hazards.scenario',
  'battlesnake/05-across-the-edge.scenario',
  'battlesnake/06-four-snakes.scenario',
  'battlesnake/07-pinned-to-the-wall.scenario',
]
