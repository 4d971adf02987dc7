#include "teach/web/replay.h"

PlyWebReplay ply_web_replay_of(const PlyTimeline *timeline, int seat, guint32 tick) {
  guint32 first = ply_timeline_first(timeline), last = ply_timeline_last(timeline);
  return (PlyWebReplay){timeline,
                        seat,
                        first,
                        last,
                        .every = 1,
                        .tick = CLAMP(tick, first, last),
                        .step = PLY_STEP_END,
                        .node = PLY_NO_NODE,
                        .most_steps = PLY_WEB_STEPS,
                        .most_other_steps = PLY_WEB_OTHER_STEPS};
}

PlyWebReplay ply_web_replay_of_story(const PlyStoryboard *story, guint32 first, guint32 last) {
  PlyWebReplay replay =
      ply_web_replay_of(story->timeline, story->seat, CLAMP(story->tick, first, last));
  replay.first = first;
  replay.last = last;
  replay.step = replay.tick == story->tick ? story->step : PLY_STEP_END;
  replay.node = replay.tick == story->tick && story->node != 0 ? story->node : PLY_NO_NODE;
  replay.toggles = story->style.toggles;
  replay.camera = story->style.camera;
  replay.scale = story->style.look.scale;
  replay.levels = story->levels;
  if (story->folds)
    replay.tree = ply_diagram_options(story->folds);
  if (story->form != PLY_FORM_AUTO || story->levels > 0)
    replay.tree.form = story->form != PLY_FORM_AUTO ? story->form : PLY_FORM_BEST_LINE;
  replay.offers_prediction = TRUE;
  replay.explain = story->explain;
  replay.data = story->data;
  return replay;
}
