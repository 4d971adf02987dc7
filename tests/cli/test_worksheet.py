"""plyglass-cli worksheet, read back with pdftotext."""

import shutil
import subprocess
import unittest

import tap
from harness import ROOMS, CliTest

PONG = "game: pong\nball: 70,60\nvelocity: -1,-1\npaddle 1: 40\n"
APPLE = "game: snake\nboard:\n> > 1 . *\n. . . . .\n"


@unittest.skipUnless(shutil.which("pdftotext"), "pdftotext is not installed")
class Worksheet(CliTest):
    def pages(self, *options):
        """The text of the questions' pages, and of the key's."""
        self.cli("worksheet", "week", "-o", "out.pdf", *options)
        text = subprocess.check_output(["pdftotext", "-layout", self.folder / "out.pdf", "-"],
                                       encoding="utf-8")
        pages = [" ".join(page.split()) for page in text.split("\f")[:-1]]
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

    def test_mistakes_are_refused(self):
        self.write("week/notes.txt", "")
        self.refused("no .scenario file", "worksheet", "week", "-o", "out.pdf")
        self.refused("-o worksheet.pdf", "worksheet", "week", "-o", "out.png")
        self.write("week/a.scenario", ROOMS + "player 1: bot\n")
        self.refused("a.scenario: there is no question", "worksheet", "week", "-o", "out.pdf")
        self.assertFalse((self.folder / "out.pdf").exists())


tap.main()
