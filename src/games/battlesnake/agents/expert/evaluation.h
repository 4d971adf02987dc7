/* What a position is worth to snake 0: roughly the logarithm of its odds of winning, in hundredths.
 */
#pragma once

#include "games/battlesnake/agents/expert/territory.h"

/* No evaluation is further from 0. */
#define PLY_BATTLE_MAX_WORTH 5000

typedef struct {
  int room, length, food;
  int rivals; /* each one past the first lowers its odds */
} PlyAppraisal;

/* Snake 0 must be alive. It leaves the diagram in `territory`. */
PlyAppraisal ply_appraise(const PlyTerrain *terrain, const PlyBattlePosition *position,
                          PlyBattleTerritory *territory);

static inline int ply_appraisal_sum(PlyAppraisal parts) {
  int sum = parts.room + parts.length + parts.food + parts.rivals;
  return CLAMP(sum, -PLY_BATTLE_MAX_WORTH, PLY_BATTLE_MAX_WORTH);
}
