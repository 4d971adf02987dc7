"""Prints how many tests passed, failed and were skipped, from Meson's testlog.json."""

import json
import re
import sys
from collections import Counter

TAP_RESULT = re.compile(r"^(ok|not ok)\b(.*)", re.MULTILINE)
TAP_DIRECTIVE = re.compile(r"(?<!\\)#\s*(skip|todo)", re.IGNORECASE)
VERDICTS = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def count_program(result: str, output: str) -> Counter[str]:
    """A program counts for its TAP lines, or for one if it has none."""
    counts: Counter[str] = Counter()
    for word, rest in TAP_RESULT.findall(output):
        if TAP_DIRECTIVE.search(rest):
            counts["skipped"] += 1
        else:
            counts["passed" if word == "ok" else "failed"] += 1

    # A crash, a leak or a timeout leaves no "not ok" behind.
    verdict = VERDICTS.get(result, "failed")
    if not counts or (verdict == "failed" and not counts["failed"]):
        counts[verdict] += 1
    return counts


def main() -> None:
    total: Counter[str] = Counter()
    with open(sys.argv[1], encoding="utf-8") as log:
        for line in log:
            program = json.loads(line)
            total += count_program(program["result"], program.get("stdout") or "")
    print(total["passed"], total["failed"], total["skipped"])


if __name__ == "__main__":
    main()
