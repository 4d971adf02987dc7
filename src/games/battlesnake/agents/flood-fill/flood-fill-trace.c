/* Flood-fill's pseudo-code, steps, drawings and sentences. */
#include "games/battlesnake/agents/flood-fill/flood-fill.h"
#include "games/battlesnake/agents/rivals.h"
#include "games/battlesnake/agents/tracing.h"

enum {
  LINE_OPTION,
  LINE_FATAL,
  LINE_START,
  LINE_TAKE,
  LINE_SPREAD,
  LINE_ROOM,
  LINE_CONTESTED,
  LINE_SCORE,
  LINE_CHOOSE
};
const char *const ply_battle_flood_fill_code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  put its cell in the queue"),
    N_("  take the oldest cell, count it"),
    N_("    queue neighbours free in time"),
    N_("  room = count, up to 2 × length"),
    N_("  halve it for each dangerous head"),
    N_("  score 100 × room + health at food"),
    N_("play the highest; first if tied"),
    NULL,
};
const char *const ply_battle_flood_fill_variables[] = {N_("count"),  N_("ring"), N_("queued"),
                                                       N_("health"), N_("room"), NULL};

static const PlyLayer contested_layer = {
    "contested", N_("Contested cells"),
    N_("Hatched: the moves that a head as long or longer could meet"), PLY_ROLE_DANGER};
static const PlyLayer way_layer = {"way", N_("Way to food"),
                                   N_("A shortest way to the nearest food"), PLY_ROLE_PRIZE};

static PlyPoint corner_of(const PlyFlood *flood, int cell) {
  return ply_battle_corner(flood->battle, ply_battle_coord(flood->battle, cell));
}

static void draw_tint(PlyTrace *trace, const PlyFlood *flood, int cell) {
  PlyShape tint = ply_battle_shape(flood->battle, ply_battle_coord(flood->battle, cell),
                                   PLY_SHAPE_CELL, PLY_ROLE_REGION);
  tint.strength = ply_region_strength(&flood->battle->state, flood->cells[cell].ring - 1);
  ply_trace_draw(trace, &ply_regions_layer, &tint);
}

/* Queues the cells from `back` on that `from` led to, and returns the new back of the queue. */
static int trace_queued(PlyTrace *trace, const PlyFlood *flood, int from, int front, int back) {
  if (back == flood->n_reached || flood->cells[flood->queue[back]].from != from)
    return back;
  ply_trace_step(trace, from < 0 ? LINE_START : LINE_SPREAD);
  PlyPoint focus = corner_of(flood, from < 0 ? flood->queue[0] : from);
  ply_trace_focus(trace, (int)focus.x, (int)focus.y);
  for (; back < flood->n_reached && flood->cells[flood->queue[back]].from == from; back++) {
    PlyPoint at = corner_of(flood, flood->queue[back]);
    ply_trace_enqueue(trace, (int)at.x, (int)at.y);
  }
  ply_trace_value(trace, "queued", back - front);
  return back;
}

/* The queue keeps every cell in order, so the flood can be traced once it is over. */
static void trace_flood(PlyTrace *trace, const PlyFlood *flood, PlyMove option) {
  for (int count = 1, back = trace_queued(trace, flood, -1, 0, 0); count <= back; count++) {
    int cell = flood->queue[count - 1];
    PlyPoint at = corner_of(flood, cell);
    ply_trace_step_about(trace, LINE_TAKE, option, flood->cells[cell].ring);
    ply_trace_dequeue(trace, (int)at.x, (int)at.y);
    ply_trace_focus(trace, (int)at.x, (int)at.y);
    ply_trace_value(trace, "count", count);
    ply_trace_value(trace, "ring", flood->cells[cell].ring);
    ply_trace_value(trace, "health", flood->cells[cell].health);
    ply_trace_value(trace, "queued", back - count);
    draw_tint(trace, flood, cell);
    back = trace_queued(trace, flood, cell, count, back);
  }
}

static void trace_score(PlyTrace *trace, const PlyOption *option, PlyOutlook outlook) {

  ply_trace_step(trace, outlook.threats > 0 ? LINE_CONTESTED : LINE_ROOM);
  ply_trace_value(trace, "room", outlook.room);
  ply_trace_step(trace, LINE_SCORE);
  ply_trace_value(trace, "health", outlook.health);
  ply_trace_remark(trace, "100 × %d %s %d = %d", outlook.room, outlook.health < 0 ? "−" : "+",
                   ABS(outlook.health), ply_outlook_score(outlook));
  ply_trace_score(trace, option->move, option->score);
}

void ply_battle_flood_fill_trace_option(const PlyFlood *flood, const PlyRequest *request,
                                        const PlyDecision *decision, const PlyOption *option,
                                        PlyOutlook outlook) {
  PlyTrace *trace = request->trace;
  if (trace == NULL)
    return;
  ply_trace_declare(trace, &ply_regions_layer);
  ply_trace_declare(trace, &ply_arrivals_layer);
  ply_trace_declare(trace, &contested_layer);
  ply_trace_declare(trace, &way_layer);
  ply_flood_trace_afresh(trace, decision, option->fatal ? LINE_FATAL : LINE_OPTION, option->move);
  if (option->fatal)
    return;
  trace_flood(trace, flood, option->move);
  trace_score(trace, option, outlook);
}

static void draw_contested(const PlyRequest *request, const PlyOption *option) {
  const PlyBattle *battle = ply_battle_of(request->state);
  PlyCoord cell = ply_battle_target(battle, request->seat, option->move);
  PlyShape mark = ply_battle_shape(battle, cell, PLY_SHAPE_CELL, PLY_ROLE_DANGER);
  mark.style = PLY_STYLE_HATCHED;
  if (!option->fatal && ply_battle_is_contested(battle, request->seat, cell))
    ply_trace_draw(request->trace, &contested_layer, &mark);
}

/* In outlined cells, since a line could not follow it across an edge. */
static void draw_way(PlyTrace *trace, const PlyFlood *flood, int food) {
  for (int cell = food; cell >= 0; cell = flood->cells[cell].from) {
    PlyShape step = ply_battle_shape(flood->battle, ply_battle_coord(flood->battle, cell),
                                     PLY_SHAPE_CELL, PLY_ROLE_PRIZE);
    step.style = PLY_STYLE_OUTLINE;
    ply_trace_draw(trace, &way_layer, &step);
  }
}

/* Names the first thing that sets the move played above the runner-up, which goes `other`. */
static void explain_lead(PlyTrace *trace, PlyOutlook best, PlyOutlook next, const char *other) {
  if (best.room > next.room && next.threats > best.threats)
    ply_trace_reason(trace,
                     best.threats == 0
                         ? _("Going %s, it could meet a head that is not shorter.")
                         : _("It risks a head-to-head, but more heads could meet it going %s."),
                     other);
  else if (best.room > next.room)
    ply_trace_reason(trace, _("It has more room that way: %d cells, against %d going %s."),
                     best.count, next.count, other);
  else if (best.food >= 0 && next.food >= 0)
    ply_trace_reason(trace,
                     _("Room does not settle it. That way it gets to food with %d health, against "
                       "%d going %s."),
                     best.health, next.health, other);
  else if (best.food >= 0)
    ply_trace_reason(trace,
                     _("Room does not settle it. That way it can get to food, and going %s it "
                       "finds none."),
                     other);
  else
    ply_trace_reason(trace,
                     _("Room does not settle it. Going %s, it would lose %d health to a hazard."),
                     other, -next.health);
}

void ply_battle_flood_fill_trace_choice(PlyFlood *flood, const PlyRequest *request,
                                        const PlyDecision *decision) {
  PlyTrace *trace = request->trace;
  if (trace == NULL)
    return;
  ply_flood_trace_afresh(trace, decision, LINE_CHOOSE, PLY_NO_MOVE);
  PlyOutlook best = ply_outlook_of(flood, request, decision->turn.move);
  for (int i = 0; i < flood->n_reached; i++) {
    draw_tint(trace, flood, flood->queue[i]);
    ply_flood_trace_arrival(trace, flood, flood->queue[i]);
  }
  draw_way(trace, flood, best.food);
  for (int i = 0; i < decision->n_options; i++)
    draw_contested(request, &decision->options[i]);
  if (ply_battle_explain_no_lead(request, decision))
    return;
  PlyMove next = ply_decision_runner_up(decision)->move;
  explain_lead(trace, best, ply_outlook_of(flood, request, next), ply_move_phrase(next));
}
