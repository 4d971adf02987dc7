#include "lab/diagnose/report.h"

void ply_bug_report_free(PlyBugReport *report) {
  g_free(report->reason);
  g_free(report->evidence);
  g_ptr_array_unref(report->suspects);
  g_clear_pointer(&report->test, ply_scenario_free);
  g_free(report->difference);
  g_free(report);
}

const char *ply_conduct_name(PlyConduct conduct) {
  static const char *const names[] = {NULL, "crashes", "times-out", "erratic", "inconsistent"};
  return names[conduct];
}
