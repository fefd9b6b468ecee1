"""Uses the page as a reviewer would. The page's clock stands still, so no test depends on the machine's speed."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

NAMES = ("Ada Quenneville", "Imani Voss", "Odessa Marchbank")


def choices(folder):
    return [choice for (choice,) in folder.db.execute("SELECT choice FROM decisions ORDER BY number")]


class Reviewer:
    def __init__(self, page, url):
        self.page = page
        self.faults = []
        own = url.partition("?")[0]
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith(own) or self.faults.append(request.url))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(url)
        self.settle()

    def settle(self):
        """Waits until the server has answered. No time passes for the page."""
        self.page.wait_for_selector("main[aria-busy=false]", state="attached")

    def look(self):
        """Lets a second pass on the page."""
        self.page.clock.run_for(1000)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.look()
            self.page.keyboard.press(key)
            self.settle()

    def click(self, name):
        self.look()
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def choose(self, name, value):
        field = self.page.locator(f"#filters [name={name}]")
        if not field.is_visible():
            self.page.click("#show-filters")
        field.select_option(value)
        self.settle()

    def type(self, selector, text):
        self.page.fill(selector, text)
        self.press("Escape")

    def search(self, text):
        self.page.fill("#search-text", text)
        self.press("Enter")

    def reload(self):
        self.page.reload()
        self.settle()

    def typed(self):
        """The source, the ticked facts and the note, as they are on show."""
        ticked = [box.get_attribute("value") for box in self.page.locator("#sensitive :checked").all()]
        return self.page.input_value("#source"), ticked, self.page.input_value("#note")

    def box(self, selector):
        return self.page.locator(selector).bounding_box()

    def sees_whole(self, selector):
        for one in self.page.locator(selector).all() or [self.page.locator(selector)]:
            expect(one).to_be_in_viewport(ratio=0.99)

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def text(self, selector):
        return self.page.inner_text(selector)


@contextmanager
def serving(folder, *options):
    """Runs the real command and yields the address that it prints."""
    command = [sys.executable, "-m", "minoritybot", "review", "serve", "--port", "0", "--workspace", folder, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
