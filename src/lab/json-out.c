#include "lab/json-out.h"

void ply_json_set_move(json_object *object, const char *key, PlyMove move) {
  ply_json_set_text(object, key, move == PLY_NO_MOVE ? NULL : ply_move_name(move));
}

void ply_json_set_options(json_object *object, const PlyDecision *decision) {
  json_object *options = ply_json_add_array(object, "options");
  for (int i = 0; i < decision->n_options; i++) {
    json_object *option = ply_json_add_object(options);
    ply_json_set_move(option, "move", decision->options[i].move);
    json_object_object_add(option, "score", ply_json_new_score(decision->options[i].score));
    ply_json_set_boolean(option, "fatal", decision->options[i].fatal);
  }
}
