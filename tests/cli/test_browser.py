"""Web pages in a real browser, which all these tests share."""

import base64
import json
import unittest

import browser
import tap
from harness import ROOMS, SOURCE, CliTest

PHONE = (360, 740)
MARKUP = "<img src=x onerror=alert(1)></script>&amp;\"'"
LESSON = f"""\
# Two rooms {MARKUP}

## Which way?

```scenario
{ROOMS.replace("board:", "player 1: flood-fill" + chr(10) + "board:")}```

```ask
guess: move
```

It counts the cells.

## How many?

```ask
guess: 1092 ± 5
```

## Which of these?

```show
board: none
```

| `{MARKUP}` | $b^d$ |
|---|--:|

```choices
- [x] A queue
- [ ] A stack
  > It goes deep.
```
"""

# The share of pixels at which the page's picture is far from a PNG of the same size.
DIFFERENCE = """(async (svg, png) => {
    const pixels = async (address, width, height) => {
        const image = Object.assign(new Image(), {src: address});
        await image.decode();
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.fillStyle = getComputedStyle(document.body).backgroundColor;
        context.fillRect(0, 0, width, height);
        context.drawImage(image, 0, 0, width, height);
        return context.getImageData(0, 0, width, height).data;
    };
    const size = [svg.viewBox.baseVal.width / 16, svg.viewBox.baseVal.height / 16];
    const copy = Object.assign(svg.cloneNode(true), {style: ""});
    const text = encodeURIComponent(new XMLSerializer().serializeToString(copy));
    const ours = await pixels("data:image/svg+xml," + text, ...size);
    const theirs = await pixels("data:image/png;base64," + png, ...size);
    return ours.filter((value, i) => Math.abs(value - theirs[i]) > 100).length / ours.length;
})"""


@unittest.skipUnless(browser.find(), "Chromium is not installed")
class Pages(CliTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = browser.Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, *words, **options):
        name = f"{self.id()}.html"
        self.cli("render", *words, "-o", name)
        self.browser.open(self.folder / name, **options)
        return self.browser

    def assert_self_contained(self, files=1):
        self.assertEqual(self.browser.problems(), [])
        self.assertEqual(len(self.browser.requests()), files)
        self.assertFalse(self.browser.shows("img"))

    def test_a_game_steps_by_keys_buttons_and_sliders(self):
        self.cli("run", "--game", "tron", "--size", "7x7", "--player", "1=minimax depth=1",
                 "--ticks", "4", "-o", "game.scenario")
        page = self.open("game.scenario")
        page.see(".player", "Tick 0")
        page.press("ArrowRight", "ArrowRight")
        page.see(".player", "Tick 2")
        reason = self.json("explain", "game.scenario", "--tick", "2")["reason"]
        self.assertEqual(page.see(".sentence").replace("−", "-"), reason)
        tree = page.run("document.querySelector('.tree svg').childElementCount")
        page.press("ArrowDown")
        page.see(".headline", "Step 1 of")
        page.see(".code [aria-current=step]")
        self.assertLess(page.run("document.querySelector('.tree svg').childElementCount"), tree)
        page.click(".steps .forward")
        page.see(".headline", "Step 2 of")
        page.click(".ticks input", across=0.01)
        page.see(".player", "Tick 0")
        page.click(".ticks .play")
        page.see(".player", "Tick 4")
        nodes = page.call("Accessibility.getFullAXTree")["nodes"]
        named = [node["name"]["value"] for node in nodes if not node["ignored"]
                 and node["role"]["value"] in ("button", "slider", "checkbox", "image")]
        self.assertEqual((len(named), all(named)), (11, True))
        self.assert_self_contained()

    def test_its_pictures_are_those_of_the_renderer(self):
        for name in "snake/01-the-apple-is-a-trap", "pong/01-wakes-too-late":
            example = str(SOURCE / "data" / "examples" / f"{name}.scenario")
            page = self.open(example, "--steps", "none")
            for theme, board in ("light", "#f0f0f2"), ("dark", "#303034"):
                page.set_dark(theme == "dark")
                page.see(f".board [fill='{board}']")
                svg = "document.querySelector('.board svg')"
                size = page.run(f"{svg}.getAttribute('viewBox')").split()[2:]
                width, height = (str(int(side) // 16) for side in size)
                self.cli("render", example, "--bare", "--theme", theme, "--width", width,
                         "--height", height, "-o", "board.png")
                png = base64.b64encode((self.folder / "board.png").read_bytes()).decode()
                self.assertLess(page.run(f"{DIFFERENCE}({svg}, '{png}')"), 0.002, (name, theme))

    def test_steps_with_no_code_or_variables_have_no_section_for_them(self):
        reply = {"move": "right", "steps": [{"focus": [2, 2]}, {"focus": [3, 2]}]}
        self.write("rooms.scenario", ROOMS)
        self.cli("render", "rooms.scenario", "--bot", self.bot(f"print({json.dumps(reply)!r})"),
                 "-o", "bot.html")
        self.browser.open(self.folder / "bot.html")
        self.browser.see(".steps")
        self.assertFalse(self.browser.shows(".algorithm"))

    def test_a_bot_is_predicted_in_a_sandboxed_frame_and_its_words_stay_text(self):
        reply = {"move": "right", "note": MARKUP}
        bot = self.bot(f"print({MARKUP!r}, file=sys.stderr)\nprint({json.dumps(reply)!r})")
        self.write("rooms.scenario", f"title: {MARKUP}\n{ROOMS}")
        self.cli("render", "rooms.scenario", "--bot", f"1={bot}", "--predict", "-o", "bot.html")
        self.write("course.html", "<body style=margin:0><iframe sandbox=allow-scripts "
                   "src=bot.html width=700 height=700 style=border:0></iframe>")
        page = self.browser
        page.open(self.folder / "course.html")
        page.enter_frame()
        page.see(".prompt", "Which move will player 1 play?")
        self.assertFalse(page.shows(".sentence, .log, .options"))
        page.click(".guesses button", "Left")
        page.see(".verdict", "✕ Not quite. Answer: right.")
        self.assertEqual([page.see(part) for part in ("h1", ".sentence", ".log")], [MARKUP] * 3)
        self.assert_self_contained(files=2)

    def test_a_lesson_on_a_phone(self):
        page = self.open(self.write("lesson.md", LESSON), size=PHONE)
        page.see(".board path")
        self.assertFalse(page.shows("p", "It counts") or page.shows(".options, .continue"))
        page.click(".guesses button", "Right")
        page.see(".verdict", "✓ Well done!")
        page.see("p", "It counts")
        page.click(".steps .forward")
        page.see(".headline", "Step 1 of")
        self.assertEqual(page.run("document.documentElement.scrollWidth"), PHONE[0])
        page.click(".continue")
        page.click(".guesses input")
        page.type("1,09o")
        page.press("Enter")
        page.see("[aria-invalid]")
        page.run("document.activeElement.select()")
        page.type("1,090")
        page.press("Enter")
        page.see(".verdict", "✓ Close enough!")
        page.press("PageDown")
        page.see("th code", MARKUP)
        self.assertFalse(page.shows("small", "It goes deep."))
        page.click(".choice", "A stack")
        page.click(".reveal")
        page.see(".verdict", "✕ Not quite. Answer: A.")
        page.see("small", "It goes deep.")
        self.assert_self_contained()


if __name__ == "__main__":
    tap.main()
