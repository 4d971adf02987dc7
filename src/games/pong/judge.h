#pragma once

#include "model/judge.h"

extern const PlyJudge ply_pong_judge;
