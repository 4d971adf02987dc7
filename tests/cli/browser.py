"""Chromium with no screen, driven through its DevTools pipe with real keys and clicks."""

import base64
import json
import os
import shutil
import subprocess
import tempfile

FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
    "--remote-debugging-pipe", "--host-resolver-rules=MAP * ~NOTFOUND",
    # So that a sandboxed frame can be reached through its page's connection.
    "--disable-features=IsolateSandboxedIframes",
]
KEY_CODES = {"Enter": 13, " ": 32, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Tab": 9}
SHIFT = 8
PATIENCE_MS = 60000


def find():
    return shutil.which("chromium") or shutil.which("chromium-browser")


class Browser:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium reads its orders from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", find(), *FLAGS,
             *as_root, f"--user-data-dir={self.profile.name}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread, self.count, self.events = b"", 0, []
        self.session = self.context = None
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)["sessionId"]
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")

    def close(self):
        self.process.terminate()
        self.process.communicate()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            if not more:
                raise RuntimeError("Chromium has ended")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.count += 1
        order = {"id": self.count, "method": method, "params": params}
        if self.session:
            order["sessionId"] = self.session
        self.process.stdin.write(json.dumps(order).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.count:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, size=(1366, 768), dark=False, fragment=""):
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=1, mobile=size[0] < 600)
        self.set_dark(dark)
        self.events, self.context = [], None
        self.call("Page.navigate", url=path.absolute().as_uri() + fragment)
        while not self.heard("Page.loadEventFired"):
            self.receive()

    def enter_frame(self):
        self.context = self.heard("Runtime.executionContextCreated")[-1]["context"]["id"]

    def set_dark(self, dark):
        self.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])

    def run(self, expression):
        place = {"contextId": self.context} if self.context else {}
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True, **place)
        if "exceptionDetails" in answer:
            raise AssertionError(answer["result"].get("description") or answer["result"])
        return answer["result"].get("value")

    def until(self, expression):
        """Waits for it to be true, and gives its value."""
        return self.run(f"""new Promise((resolve, reject) => {{
            setTimeout(() => reject("Never true: " + {json.dumps(expression)}), {PATIENCE_MS});
            const look = () => {{
                const value = {expression};
                value ? resolve(value) : setTimeout(look, 10);
            }};
            look();
        }})""")

    @staticmethod
    def shown(selector, text=""):
        """An expression for the first such element that is on show and holds that text."""
        return (f"[...document.querySelectorAll({json.dumps(selector)})].find((element) => "
                f"element.checkVisibility() && element.textContent.includes({json.dumps(text)}))")

    def see(self, selector, text=""):
        self.until(f"Boolean({self.shown(selector, text)})")
        return self.run(f"{self.shown(selector, text)}.textContent")

    def shows(self, selector, text=""):
        return self.run(f"Boolean({self.shown(selector, text)})")

    def box(self, selector, text=""):
        self.see(selector, text)
        return self.run(f"""((element) => {{
            element.scrollIntoView({{block: "center"}});
            return element.getBoundingClientRect().toJSON();
        }})({self.shown(selector, text)})""")

    def click(self, selector, text="", across=0.5):
        box = self.box(selector, text)
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
                      x=box["x"] + box["width"] * across, y=box["y"] + box["height"] / 2)

    def press(self, *keys, modifiers=0):
        for key in keys:
            for kind in "keyDown", "keyUp":
                self.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=modifiers,
                          windowsVirtualKeyCode=KEY_CODES[key])

    def type(self, text):
        self.call("Input.insertText", text=text)

    def screenshot(self, path, **options):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot", **options)["data"]))

    def problems(self):
        """What the script threw, and what the browser refused or complained of."""
        return self.heard("Runtime.exceptionThrown") + self.heard("Log.entryAdded")

    def requests(self):
        addresses = [event["request"]["url"] for event in self.heard("Network.requestWillBeSent")]
        return [address for address in addresses if not address.startswith("data:")]
