lab_sources += files('diagnose.c', 'inquiry.c', 'probe.c', 'report.c', 'suspect.c', 'verdict.c')
