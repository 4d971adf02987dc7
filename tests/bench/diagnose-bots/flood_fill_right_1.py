"""Tron flood-fill, with no bug."""
import json
import sys


def label_rooms(cells, stride):
    """Give every free cell the size of the room that it lies in."""
    size = [0] * len(cells)
    for first in range(len(cells)):
        if cells[first] != "." or size[first]:
            continue
        members = [first]
        size[first] = 1
        for i in members:
            for j in (i - 1, i + 1, i - stride, i + stride):
                if cells[j] == "." and not size[j]:
                    size[j] = 1
                    members.append(j)
        for i in members:
            size[i] = len(members)
    return size


for line in sys.stdin:
    data = json.loads(line)
    stride = data["width"] + 2
    cells = "#" * stride + "".join("#" + row + "#" for row in data["board"]) + "#" * stride
    size = label_rooms(cells, stride)
    head = cells.index(str(data["you"]))
    offset = {"up": -stride, "down": stride, "left": -1, "right": 1}
    ranked = sorted(data["options"], key=lambda m: size[head + offset[m]])
    print(ranked[-1], flush=True)
