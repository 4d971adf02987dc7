#include "lab/diagnose/diagnosis.h"

void ply_diagnosis_free(PlyDiagnosis *diagnosis) {
  g_free(diagnosis->reason);
  g_free(diagnosis->evidence);
  g_ptr_array_unref(diagnosis->suspects);
  g_clear_pointer(&diagnosis->test, ply_scenario_free);
  g_free(diagnosis->difference);
  g_free(diagnosis);
}

const char *ply_conduct_name(PlyConduct conduct) {
  static const char *const names[] = {NULL, "crashes", "times-out", "erratic", "inconsistent"};
  return names[conduct];
}
