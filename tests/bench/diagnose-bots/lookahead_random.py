"""Meant to be Snake lookahead at depth 4, with the bug random: it plays any safe move."""
import json
import random
import sys

for line in sys.stdin:
    request = json.loads(line)
    random.seed(request["seed"])
    print(random.choice(request["safe"] or request["options"]), flush=True)
