"""Tron voronoi, with the bug shared-visited."""
import json
import sys

INF = float("inf")
VECTORS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def bfs(grid, queue, dist):
    i = 0
    while i < len(queue):
        r, c, d = queue[i]
        i += 1
        if dist[r][c] != INF:
            continue
        dist[r][c] = d
        for dr, dc in VECTORS.values():
            if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]):
                if grid[r + dr][c + dc] == ".":
                    queue.append((r + dr, c + dc, d + 1))


for line in sys.stdin:
    game = json.loads(line)
    grid, W, H = game["board"], game["width"], game["height"]
    heads = [(p["body"][0][1], p["body"][0][0], 0) for p in game["players"]]
    row, col, _ = heads.pop(game["you"] - 1)
    enemy = [[INF] * W for _ in range(H)]
    bfs(grid, heads, enemy)
    scores = {}
    best = None
    own = [[INF] * W for _ in range(H)]
    for move in game["safe"]:
        bfs(grid, [(row + VECTORS[move][0], col + VECTORS[move][1], 1)], own)
        score = 0
        for r in range(H):
            for c in range(W):
                if grid[r][c] == "." and own[r][c] != enemy[r][c]:
                    score += 1 if own[r][c] < enemy[r][c] else -1
        scores[move] = score
        if best is None or score > scores[best]:
            best = move
    print(json.dumps({"move": best or "up", "scores": scores}), flush=True)
