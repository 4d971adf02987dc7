/* Pong with a dead zone: chase the ball once it is near. It plays as the built-in agent does. */
#include "plyglass.h"

static void decide(const char *request) {
  int width = get_number(request, "width"), height = get_number(request, "height");
  int ball_size = get_number(request, "ball-size");
  int paddle_height = get_number(request, "paddle-height");
  bool is_left = get_number(request, "you") == 1;
  Cell ball = get_pair(request, "ball"), paddles = get_pair(request, "paddles");
  int dx = get_pair(request, "velocity").x;
  int paddle = is_left ? paddles.x : paddles.y;

  /* Seen from the right-hand side, whichever side is ours. */
  int progress = is_left ? width - ball_size - ball.x : ball.x;
  bool is_coming = is_left ? dx < 0 : dx > 0;
  int boundary = width / 3;

  const char *move = "stay", *note;
  if (!is_coming) {
    note = "The ball is moving away.";
  } else if (progress < boundary) {
    note = "The ball is in the dead zone.";
  } else if (ball.y + ball_size / 2.0 > paddle + paddle_height / 2.0) {
    note = "The ball is below the paddle's centre.";
    move = paddle + paddle_height < height ? "down" : "stay";
  } else {
    note = "The ball is no lower than the paddle's centre.";
    move = paddle > 0 ? "up" : "stay";
  }

  printf("{\"move\":\"%s\",\"note\":\"%s\"", move, note);
  printf(",\"draw\":[{\"layer\":\"Dead zone\",\"hatched\":true,\"zone\":[%d,0,%d,%d]}]",
         is_left ? width - boundary : 0, boundary, height);
  end_reply();
}

int main(void) {
  for (const char *request; (request = read_request());)
    decide(request);
}
