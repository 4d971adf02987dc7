examples += [
  'maze/01-ring-by-ring.scenario',
  'maze/02-the-long-way-round.scenario',
  'maze/03-rough-ground.scenario',
  'maze/04-through-the-mud.scenario',
  'maze/05-an-overestimate.scenario',
  'maze/06-no-way-out.scenario',
  'maze/11-the-slippery-world.scenario',
  'maze/12-along-the-cliff.scenario',
  'maze/13-trial-and-error.scenario',
]
