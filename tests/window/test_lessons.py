"""Lessons, predict-then-reveal and the presentation, with real keys and clicks."""

import re

import driver

LESSON = """\
# Rooms

## Which way?

```scenario
game: tron
board:
. . v . . . # .
. . v . . . # 2
. . 1 . . . # ^
```

Pick <b>one</b> & see.

```ask
guess: move
```

The right is larger.

## The other player

```show
seat: 2
```

It has one cell left.
"""

SLIDES = r"""
# Slides

## Costs

| Search | Time |
|---|---|
| Breadth-first | $O(b^d)$ |

![A red square](square.svg) ![A lost scan](scan.png)

## Several

```choices
- [x] One
- [ ] Two
  > It is even.
- [x] Three
```

## No answer

```scenario
game: tron
```

## Only one

```choices
- [ ] Four
- [x] Five
```

This answer is long enough to take two lines beside the board, and must be given both.

## Crowded

```show
board: none
```

""" + "".join(f"- Point {number}\n" for number in range(1, 19))

SQUARE = """<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50">
<rect width="50" height="50" fill="red"/></svg>"""

TIE = """\
game: tron
note: Up and down tie.
board:
. . # . .
> 1 # . .
. . # . 2
"""


def texts(window):
    return "\n".join(window.texts())


class Lessons(driver.WindowTest):
    def test_a_question_a_task_and_the_progress_kept(self):
        window = self.start()
        window.press("Lessons")
        window.find("Planning ahead")
        window.click("The horizon and dead ends")
        window.wait(title="The horizon and dead ends", move="")
        self.assertNotIn("wanders", texts(window))
        window.fill("Your guess", "14")
        window.see("Not quite. Answer: 1.")
        window.see("wanders")
        window.click("Continue")
        window.click("Check")
        window.see("Not yet. Every move still scores the same.")
        window.fill("Depth", "8")
        window.wait(player="lookahead")
        window.click("Check")
        window.see("a smaller depth would do")
        window.fill("Depth", "7")
        window.wait(player="lookahead depth=7", modified=True)
        window.click("Check")
        window.see("Solved!")
        # The changed board is the lesson's own, so nothing asks to save it.
        window.click("Continue")
        window.wait(player="lookahead dead-ends=keep", modified=False)
        window.click("→ Right")
        window.click("Reveal")
        window.see("Well done! Answer: right.")
        window.wait(outcome="lost")

        window.act("example", "tron/01-two-rooms.scenario")
        window.wait(title="Two rooms", move="left")
        self.assertFalse(window.is_enabled("lesson-next"))
        keyfile = window.home / ".config/glib-2.0/settings/keyfile"
        window.until(lambda: re.search(r"dead-ends.md': \((uint32 )?2, false", keyfile.read_text()),
                     "progress")
        window.key("F9")
        window.click("The horizon and dead ends")
        window.see("A tempting apple")

    def test_a_teachers_lesson_is_guarded_once_and_reloads(self):
        window = self.start()
        path = window.home / "rooms.md"
        path.write_text(LESSON.replace("seat: 2", "saet: 2"))
        window.act("open-file", str(path))
        window.see("rooms.md:24: there is no key “saet” here; did you mean seat?")
        window.key("Escape")
        window.wait_for_windows(1)
        window.wait(game="snake")

        path.write_text(LESSON)
        window.fill("Depth", "2")
        window.wait(modified=True)
        window.act("open-file", str(path))
        window.press("Discard")
        window.wait(title="Rooms", move="")
        window.see("Pick <b>one</b> & see.")
        self.assertLessEqual({"↓ Down", "← Left", "→ Right"}, set(window.texts()))
        self.assertNotIn("↑ Up", window.texts())
        window.click("Next Lesson Step")
        window.wait(seat=2, move="up")

        window.key("Right")
        window.wait(tick=1)
        path.write_text(LESSON.replace("one cell left", "a single cell"))
        window.see("It has a single cell.")
        window.wait(tick=1)
        path.write_text(LESSON.replace("seat: 2", "seat: 3"))
        window.see("rooms.md:24:")
        window.see("It has a single cell.")
        path.write_text(LESSON + "```check\nexpect: move left\n```\n")
        window.see("rooms.md:29: Expected: expect: move left")
        path.write_text(LESSON.replace("## The other", "## New\n\n## The other"))
        window.see("Step 3 of 3")
        window.wait(tick=0, seat=2)
        self.assertNotIn("rooms.md:", texts(window))

    def test_slides_and_choices(self):
        window = self.start(size=(1024, 768))
        (window.home / "square.svg").write_text(SQUARE)
        (window.home / "slides.md").write_text(SLIDES)
        window.fill("Depth", "2")
        window.wait(modified=True)
        window.act("open-file", str(window.home / "slides.md"))
        window.press("Discard")
        window.find("O(b^d)")
        window.see("slides.md:10: the picture “scan.png” is missing")
        self.assertNotIn("Edit Board", window.texts())
        rows = window.pixels(window.find("A red square"))
        self.assertEqual(tuple(rows[len(rows) // 2][len(rows[0]) // 2]), (255, 0, 0))

        window.key("F11", "Right")
        window.see("Pick all that are right.")
        self.assertNotIn("It is even.", window.texts())
        window.key("Tab", "space", "b", "c", "b", "Page_Down")
        window.see("Well done! Answer: A, C.")
        window.see("It is even.")
        window.key("Page_Down")
        window.find("No answer")
        window.key("Page_Down")
        window.click("B. Five")
        window.click("A. Four")
        window.key("Page_Down")
        verdict = window.box(window.find(window.see("Not quite. Answer: B.")))
        self.assertGreater(window.box(window.find(window.see("This answer")))[3], 1.5 * verdict[3])
        window.key("Page_Down")
        self.assertLess(window.box(window.find("Point 18"))[1], 740)
        window.key("Escape")
        window.click("Close the Lesson")
        window.find("Edit Board")

    def test_predict_then_reveal(self):
        window = self.start()
        window.open(TIE)
        window.wait(move="up")
        window.key("ctrl+g")
        window.wait(move="")
        for secret in ("Goes up", "Up: 2", "Up and down tie", "room 4"):
            self.assertNotIn(secret, texts(window))
        window.click("↓ Down")
        window.click("Reveal")
        window.see("Well done! Answer: up or down.")
        window.find("Goes up")
        window.key("Right")
        window.wait(tick=1, move="")
        window.click("→ Right")
        window.key("Page_Down")
        window.see("Not quite. Answer: left.")
        window.key("Left")
        window.wait(tick=0, move="")
        window.key("ctrl+g")
        window.wait(move="up")
        window.see("Up and down tie")
        # The step bar never took the place of the hidden timeline, and so has no size yet.
        widths = {widget.box[2] for widget in window.widgets() if widget.name == "Step Out"}
        # Newer GTK does not list a hidden page at all.
        self.assertEqual(widths, set() if window.is_gtk_new else {0})

    def test_the_clicker(self):
        window = self.start(size=(1024, 768))
        window.key("F11")
        window.until(lambda: "Save as Test" not in window.texts(), "presentation")
        window.key("Page_Down", "Page_Down")
        window.wait(tick=2)
        window.key("Page_Up")
        window.wait(tick=1, last=2)
        window.key("Down")
        window.wait(step=0)
        window.key("Page_Down")
        window.wait(tick=1, step=1)

        window.act("lesson", "01-one-array-read.md")
        # An entry would keep these keys for itself.
        window.click(window.find("Your guess", "text"))
        window.key("Page_Down")
        window.see("Answer: 17.")
        window.key("Page_Down")
        window.see("Free, or not")
        window.wait(move="")
        window.key("Page_Up")
        window.see("Answer: 17.")
        window.key("Page_Up")
        window.find("Your guess", "text")
        self.assertNotIn("17", texts(window))
        window.key("Escape")
        window.find("Save as Test")
        window.see("The board is an array")


if __name__ == "__main__":
    driver.main()
