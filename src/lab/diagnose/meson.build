lab_sources += files('diagnose.c', 'diagnosis.c', 'inquiry.c', 'probe.c', 'suspect.c', 'verdict.c')
