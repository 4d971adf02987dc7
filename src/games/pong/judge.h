#pragma once

#include "core/judge.h"

extern const PlyJudge ply_pong_judge;
