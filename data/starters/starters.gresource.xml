<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plyglass/Plyglass/starters">
    <file>c/plyglass.h</file>
    <file>c/pong.c</file>
    <file>c/snake.c</file>
    <file>c/tron.c</file>
    <file>javascript/plyglass.cjs</file>
    <file>javascript/pong.cjs</file>
    <file>javascript/snake.cjs</file>
    <file>javascript/tron.cjs</file>
    <file>python/plyglass.py</file>
    <file>python/pong.py</file>
    <file>python/snake.py</file>
    <file>python/tron.py</file>
    <file>tests/pong/follows-the-ball-down.scenario</file>
    <file>tests/pong/returns-on-the-left.scenario</file>
    <file>tests/pong/returns-on-the-right.scenario</file>
    <file>tests/snake/eats-the-apple.scenario</file>
    <file>tests/snake/follows-its-tail.scenario</file>
    <file>tests/snake/leaves-a-deadly-apple.scenario</file>
    <file>tests/tron/avoids-the-wall.scenario</file>
    <file>tests/tron/shuns-a-dead-end.scenario</file>
    <file>tests/tron/takes-the-larger-room.scenario</file>
  </gresource>
</gresources>
