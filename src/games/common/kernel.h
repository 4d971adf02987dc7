/* For a hot loop that is written once, and compiled for newer processors as well. */
#pragma once

#include "base/base.h"

#define PLY_KERNEL static inline __attribute__((always_inline))

#ifdef __x86_64__
#define PLY_FOR_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define PLY_CPU_HAS_AVX2()                                                                         \
  (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&                              \
   __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
#else
#define PLY_FOR_AVX2
#define PLY_CPU_HAS_AVX2() FALSE
#endif
