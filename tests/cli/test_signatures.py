"""Seeded games of every agent must go on being played move for move.

Each line of tests/signatures/signatures.txt is a signature and the options of the games that it
stands for.
"""

import csv
import hashlib
import json
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import tap
from harness import CLI, SOURCE, CliTest

SIGNATURES = SOURCE / "tests" / "signatures"
MAX_TICKS = 400


def sign(options):
    """Digests one recording, the scores and nodes of three decisions in it, and a small arena,
    whose random openings draw on a stream of their own."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SIGNATURES, folder, dirs_exist_ok=True)

        def run(*words):
            return subprocess.run([CLI, *map(str, words)], cwd=folder, check=True,
                                  capture_output=True, encoding="utf-8").stdout

        ticks = json.loads(run("run", *options, "--ticks", MAX_TICKS, "-o", "g", "--json"))["ticks"]
        facts = [Path(folder, "g").read_text(encoding="utf-8")]
        for tick in (0, ticks // 3, ticks * 2 // 3):
            decision = json.loads(run("explain", "g", "--tick", tick, "--json"))
            facts.append([decision["move"], decision["nodes"],
                          [(option["move"], option["score"] and float(option["score"]))
                           for option in decision["options"]]])
        run("arena", *options, "--games", 2, "--opening", 2, "--games-csv", "g.csv")
        with open(Path(folder, "g.csv"), encoding="utf-8-sig") as games:
            facts.append([(game["outcome"], game["ticks"]) for game in csv.DictReader(games)])
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def read_signatures():
    lines = (SIGNATURES / "signatures.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]


class Signatures(CliTest):
    def test_every_game_is_played_as_it_was(self):
        changed = [options for signature, options in read_signatures()
                   if sign(shlex.split(options)) != signature]
        self.assertEqual(changed, [])

    def test_every_agent_has_a_signature(self):
        signed = {(re.search(r"--game (\S+)", options)[1], agent)
                  for _, options in read_signatures() if "--game " in options
                  for agent in re.findall(r"--player '?(?:\d=)?([\w-]+)", options)}
        agents = {(game["name"], agent["name"]) for game in self.json("list")["games"]
                  for agent in game["agents"]}
        missing = [["--game", game, "--player", agent] for game, agent in sorted(agents - signed)]
        if missing:
            self.fail("Add this to tests/signatures/signatures.txt:\n"
                      + "\n".join(f"{sign(options)} {shlex.join(options)}" for options in missing))


if __name__ == "__main__":
    tap.main()
