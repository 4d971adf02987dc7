"""plyglass-cli worksheet, read back with pdftotext."""

import re
import shutil
import subprocess
import unittest

import tap
from harness import ROOMS, CliTest

PONG = "game: pong\nball: 70,60\nvelocity: -1,-1\npaddle 1: 40\n"
APPLE = "game: snake\nboard:\n> > 1 . *\n. . . . .\n"
LESSON = """# Week 4
## Only a slide
## Costs
Which find the *cheapest* path, in $O(b^d)$?

| Search | Frontier |
|---|---|
| BFS | a <b> queue |

```choices
- [ ] Breadth-first
  > Secret reason.
- [x] Uniform-cost
```
Secret ending.
## The swamp
```scenario
game: maze
player 1: uniform-cost
board:
1 7 *
. . .
```
Which way?
```ask
guess: move
```
Secret detour.
## Counting
""" + "How many? " * 800 + """
```ask
guess: 81 ± 2
```
"""


@unittest.skipUnless(shutil.which("pdftotext"), "pdftotext is not installed")
class Worksheet(CliTest):
    def read(self, name):
        text = subprocess.check_output(["pdftotext", "-layout", self.folder / name, "-"],
                                       encoding="utf-8")
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    def pages(self, *options):
        """The text of the questions' pages, and of the key's."""
        self.cli("worksheet", "week", "-o", "out.pdf", *options)
        pages = self.read("out.pdf")
        first = next(i for i, page in enumerate(pages) if "Answer key" in page)
        self.assertTrue(all(page.startswith("Answer key") for page in pages[first:]))
        return " ".join(pages[:first]), " ".join(pages[first:])

    def test_each_kind_of_expectation_is_a_question_answered_only_in_the_key(self):
        cases = [
            (ROOMS + "title: <b>Go right</b>\nexpect: move right\n", "Which move does", "right"),
            (ROOMS + "expect: avoid down\n", "must player 1 avoid", "down"),
            (ROOMS + "expect: score left 6\n", "What score", "6"),
            (APPLE + "expect: eat within 2\n", "eat within 2 ticks", "for example → →"),
            (APPLE + "expect: survive 1\n", "survive 1 tick?", "for example →"),
            (ROOMS + "player 1: script moves=D\nexpect: lose\n", "game end", "It loses"),
            (ROOMS + "player 1: bot\nexpect: draw\n", "game end", "A draw"),
            (PONG + "player 1: predict\nexpect: return\n", "return the next ball", "Yes"),
            (PONG + "player 1: predict\nexpect: miss\n", "return the next ball", "No"),
            (ROOMS, "Which move does", "right"),
        ]
        for number, (text, _, _) in enumerate(cases):
            self.write(f"week/{number}.scenario", text)
        questions, key = self.pages("--title", "Séance 3")
        exercises, answers = questions.split("Exercise ")[1:], key.split("Answer: ")[1:]
        for (_, question, answer), exercise, given in zip(cases, exercises, answers, strict=True):
            self.assertIn(question, exercise)
            self.assertTrue(given.startswith(answer), given)
        self.assertIn("Séance 3", questions)
        self.assertIn("Player 1: lookahead depth=8", exercises[3])
        self.assertNotRegex(questions, "Go right|Answer")
        self.assertIn("<b>Go right</b>", key)
        self.assertEqual(key.count("does not meet"), 1)

    def test_an_exercise_longer_than_a_page_loses_nothing_on_either_paper(self):
        self.write("week/a.scenario", ROOMS + "expect: avoid down\n" * 40)
        for paper, size in ("a4", r"\(A4\)"), ("letter", r"\(letter\)"):
            questions, key = self.pages("--paper", paper)
            self.assertEqual((questions.count("avoid"), key.count("Answer: down")), (40, 40))
            self.assertRegex(subprocess.check_output(["pdfinfo", self.folder / "out.pdf"],
                                                     text=True), size)

    def test_each_copy_has_its_own_seed_and_the_key_answers_them_all(self):
        topics = ["--practice", "maze a-star", "--practice", "tron alpha-beta"]
        self.cli("worksheet", *topics, "--copies", "3", "--seed", "7", "-o", "out.pdf",
                 "--key", "key.pdf")
        sheets, key = " ".join(self.read("out.pdf")), self.read("key.pdf")
        self.assertNotRegex(sheets, "Answer|Goes|≤")
        self.assertEqual(sheets.count("Name:"), 3)
        answers = []
        for number in 1, 2, 3:
            label = f"Copy {number} of 3 · seed {number + 6}"
            self.assertIn(label, sheets)
            answers.append(" ".join(page for page in key if label in page).replace(label, ""))
            self.assertEqual(answers[-1].count("Answer:"), 4)
        self.assertEqual(len({re.sub(r"seed \d+", "", text) for text in answers}), 3)
        self.cli("worksheet", *topics, "--seed", "8", "-o", "out.pdf", "--key", "key.pdf")
        self.assertEqual(" ".join(self.read("key.pdf")).replace("Copy 1 of 1 · seed 8", ""),
                         answers[1])

    def test_a_topic_that_comes_twice_has_two_positions(self):
        self.cli("worksheet", *["--practice", "maze bfs"] * 2, "-o", "out.pdf")
        self.assertRegex(" ".join(self.read("out.pdf")), "bfs · seed 1 .*bfs · seed 1001 ")

    def test_what_follows_a_lessons_question_is_only_in_the_key(self):
        self.write("quiz.md", LESSON)
        self.cli("worksheet", "quiz.md", "-o", "out.pdf", "--key", "key.pdf")
        sheet, key = " ".join(self.read("out.pdf")), " ".join(self.read("key.pdf"))
        self.assertRegex(sheet, r"Week 4.*1\. Costs.*a <b> queue.*☐ B\. Uniform.*2\. The swamp")
        self.assertRegex(sheet, r"\b7\b")
        self.assertEqual(sheet.count("many?"), 800)
        self.assertNotRegex(sheet, "Secret|☑|81|Only a slide")
        self.assertEqual(key.count("Secret"), 3)
        self.assertRegex(key, "Answer: B .*Answer: down .*Answer: 81 ± 2")

    def test_mistakes_are_refused(self):
        bfs = ["worksheet", "--practice", "maze bfs", "-o", "out.pdf"]
        self.refused("or --practice", "worksheet", "-o", "out.pdf")
        self.refused("of its own", *bfs, "--key", "./out.pdf")
        self.refused("--copies", *bfs, "--copies", "0")
        self.refused("--seed", *bfs, "--seed", "-1")
        self.refused("tron random: there is nothing to do", *bfs, "--practice", "tron random")
        self.write("talk.md", "# Talk\n## Slide\nWords.\n")
        self.refused("talk.md: this lesson asks no question", *bfs, "talk.md")
        self.write("week/notes.txt", "")
        self.refused("no .scenario file", "worksheet", "week", "-o", "out.pdf")
        self.refused("-o worksheet.pdf", "worksheet", "week", "-o", "out.png")
        self.write("week/a.scenario", ROOMS + "player 1: bot\n")
        self.refused("a.scenario: there is no question", "worksheet", "week", "-o", "out.pdf")
        self.assertFalse((self.folder / "out.pdf").exists())


tap.main()
