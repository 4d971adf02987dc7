examples += [
  'pong/01-wakes-too-late.scenario',
  'pong/02-level-paddle-jitters.scenario',
  'pong/03-chases-the-wrong-way.scenario',
  'pong/04-predict-gets-there-first.scenario',
  'pong/05-out-of-reach.scenario',
  'pong/06-fast-ball.scenario',
]
