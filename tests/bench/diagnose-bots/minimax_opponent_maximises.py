"""Tron minimax at depth 2, with the bug opponent-maximises."""
import json
import sys


class Search:
    def __init__(self, request):
        self.row = request["width"] + 1
        self.open = [False] * self.row
        for text in request["board"]:
            self.open += [ch == "." for ch in text] + [False]
        self.open += [False] * self.row
        self.delta = {"up": -self.row, "right": 1, "down": self.row, "left": -1}

    def index(self, player):
        x, y = player["body"][0]
        return (y + 1) * self.row + x

    def reach(self, start):
        dist = [99999] * len(self.open)
        dist[start] = 0
        order = [start]
        for i in order:
            for d in self.delta.values():
                if self.open[i + d] and dist[i + d] == 99999:
                    dist[i + d] = dist[i] + 1
                    order.append(i + d)
        return dist

    def my_turn(self, me, him, depth):
        if depth == 0:
            return sum((a < b) - (a > b) for a, b in zip(self.reach(me), self.reach(him)))
        best = None
        for d in self.delta.values():
            value = self.his_turn(me + d, him, depth)
            if best is None or value > best:
                best = value
        return best

    def his_turn(self, me, him, depth):
        best = None
        for d in self.delta.values():
            value = self.resolve(me, him + d, depth)
            if best is None or value > best:
                best = value
        return best

    def resolve(self, me, him, depth):
        if me == him or not (self.open[me] or self.open[him]):
            return 0
        if not self.open[me]:
            return -100000 - depth
        if not self.open[him]:
            return 100000 + depth
        self.open[me] = self.open[him] = False
        value = self.my_turn(me, him, depth - 1)
        self.open[me] = self.open[him] = True
        return value


for line in sys.stdin:
    request = json.loads(line)
    search = Search(request)
    me = search.index(request["players"][request["you"] - 1])
    him = search.index(request["players"][request["you"] % 2])
    print(max(request["safe"], key=lambda m: search.his_turn(me + search.delta[m], him, 2),
              default="up"), flush=True)
