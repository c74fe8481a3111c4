"""browser.py PAGE SCRIPT: opens a page in headless Chromium, and prints the value of each line of the script."""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


class Browser:
    """Speaks the DevTools protocol over a pair of pipes."""

    def __init__(self, profile: str) -> None:
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                 "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
                 f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >&2', "sh", *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.session: dict[str, str] = {}
        self.serial = 0
        self.events: list[str] = []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)

    def receive(self) -> Any:
        assert self.process.stdout
        data = bytearray()
        while (byte := self.process.stdout.read(1)) != b"\0":
            assert byte, "the browser has ended"
            data += byte
        message = json.loads(data)
        assert message.get("method") != "Runtime.exceptionThrown", message
        self.events.append(message.get("method"))
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.serial += 1
        request = {"id": self.serial, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.serial:
            pass
        return reply["result"]

    def open(self, page: str) -> None:
        self.call("Page.enable")
        self.call("Runtime.enable")
        self.events.clear()
        self.call("Page.navigate", url=Path(page).absolute().as_uri())
        while "Page.loadEventFired" not in self.events:
            self.receive()

    def evaluate(self, expression: str) -> Any:
        # Events that the previous line caused are handled before the timer's.
        settled = f"new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() => {expression})"
        result = self.call("Runtime.evaluate", expression=settled, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = Browser(folder)
        browser.open(sys.argv[1])
        browser.evaluate("window.$ = (query) => document.querySelector(query)")
        browser.evaluate("window.texts = (query) => [...document.querySelectorAll(query)].map((n) => n.textContent)")
        for line in Path(sys.argv[2]).read_text().splitlines():
            if (value := browser.evaluate(line)) is not None:
                print(json.dumps(value, ensure_ascii=False))
        browser.close()
