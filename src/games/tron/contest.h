/* The maps and the protocol of the 2010 Google AI Challenge. */
#pragma once

#include "model/wire.h"

extern const PlyFormat *const ply_tron_formats[];
extern const PlyWire ply_tron_wire;
