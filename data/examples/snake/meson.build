examples += [
  'snake/01-the-apple-is-a-trap.scenario',
  'snake/02-first-apple.scenario',
  'snake/03-beyond-the-horizon.scenario',
  'snake/04-follow-the-tail.scenario',
  'snake/05-counting-dead-ends.scenario',
  'snake/06-deep-in-the-corridors.scenario',
  'snake/07-ring-by-ring.scenario',
  'snake/08-a-guess-saves-work.scenario',
  'snake/09-a-shortcut-on-the-cycle.scenario',
  'snake/10-so-near-and-yet-so-far.scenario',
  'snake/11-along-the-wall.scenario',
]
