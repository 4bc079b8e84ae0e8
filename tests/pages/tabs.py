"""One tab of Chromium or of Firefox behind the same few methods. Input is real, not simulated."""

from contextlib import contextmanager

from tests.pages.browser import offline_page, wait_until

SIZE = {"width": 1024, "height": 640}
# WebDriver's names for keys.
_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
}


class ChromiumTab:
    def __init__(self, page):
        self.page = page
        self.goto, self.reload, self.evaluate = page.goto, page.reload, page.evaluate

    @classmethod
    @contextmanager
    def fresh(cls, browser):
        with offline_page(browser, viewport=SIZE) as page:
            yield cls(page)

    def another(self):
        return ChromiumTab(self.page.context.new_page())

    def press(self, *chords):
        for chord in chords:
            self.page.keyboard.press(chord)

    def click(self, point, count=1):
        self.page.mouse.click(*point, click_count=count)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def upload(self, selector, path):
        self.page.set_input_files(selector, path)

    def download(self, action, folder):
        with self.page.expect_download() as event:
            action()
        event.value.save_as(path := folder / event.value.suggested_filename)
        return path


class FirefoxTab:
    """Firefox keeps storage by file, so a test's own folder gives it a clean slate."""

    _RECORD_FAULTS = "() => addEventListener('error', e => (window.faults ??= []).push(e.message))"

    def __init__(self, firefox, handle):
        self.firefox, self.handle = firefox, handle

    @classmethod
    @contextmanager
    def fresh(cls, firefox):
        tab = cls(firefox, firefox.session.window_handles[0])
        inner = tab.evaluate("() => [innerWidth - outerWidth, innerHeight - outerHeight]")
        tab.session.set_window_rect(
            width=SIZE["width"] - inner[0], height=SIZE["height"] - inner[1]
        )
        yield tab
        tab.goto("about:blank")

    @property
    def session(self):
        if self.firefox.session.window != self.handle:
            self.firefox.session.switch_to_window(self.handle)
        return self.firefox.session

    def another(self):
        return FirefoxTab(self.firefox, self.session.open(type="tab")["handle"])

    def goto(self, address):
        self._leave(lambda: self.session.navigate(address))

    def reload(self):
        self._leave(self.session.refresh)

    def _leave(self, navigate):
        faults = self.evaluate("() => window.faults?.splice(0)")
        assert not faults, faults
        navigate()
        self.evaluate(self._RECORD_FAULTS)

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.session.execute_script(script, [argument], sandbox=None)

    def press(self, *chords):
        actions = self.session.actions.sequence("key", "keyboard")
        for chord in chords:
            keys = [_KEYS.get(name, name) for name in chord.split("+")]
            for key in keys:
                actions.key_down(key)
            for key in reversed(keys):
                actions.key_up(key)
        actions.perform()

    def _mouse_at(self, point):
        self.session.actions.release()  # or two clicks on one spot would count as a double click
        mouse = self.session.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        return mouse.pointer_move(*map(round, point), duration=0)

    def click(self, point, count=1):
        mouse = self._mouse_at(point)
        for _ in range(count):
            mouse.click()
        mouse.perform()

    def drag(self, start, end):
        mouse = self._mouse_at(start).pointer_down()
        mouse.pointer_move(*map(round, end), duration=0).pointer_up().perform()

    def upload(self, selector, path):
        self.session.find_element("css selector", selector).send_keys(str(path))

    def download(self, action, folder):
        def finished():
            files = list(self.firefox.downloads.iterdir())
            whole = len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size
            return whole and files[0]

        action()
        path = wait_until(finished)
        return path.replace(folder / path.name)
