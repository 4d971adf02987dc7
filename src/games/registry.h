#pragma once

/* Fills the catalog with the built-in games and agents. Call it once, before any thread starts. */
void ply_games_register(void);
