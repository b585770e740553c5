"""The app with no browser and no Streamlit: a learner who reads its HTML and sends its actions."""

import json
from urllib.parse import parse_qsl

import lxml.html

from ui.screen.slots import Download, Upload
from ui.screen.visit import Action, Visit
from ui.shell import frame
from ui.state.work import WorkCache


class Learner:
    """It keeps what ui/static/storage.js keeps. A fault in the app fails the test."""

    def __init__(self, address="", language="en"):
        self.language, self.files, self.places, self.tables = language, {}, {}, []
        self.address, self.history = address, []
        self.reload()

    def reload(self):
        """As after a restart of the server, which then knows nothing."""
        hello = {
            "epoch": "",
            "address": self.address,
            "places": json.loads(json.dumps(self.places)),
            "browser": {"tables": self.tables},
        }
        self.visit, self.count, self.entries = (
            Visit(WorkCache(), self.language, hello, frame.page),
            0,
            0,
        )
        return self._take(self.visit.receive([]))

    def send(self, name, argument=""):
        self.count += 1
        return self._take(self.visit.receive([Action(self.count, name, argument)]))

    def _take(self, reply):
        if key := reply.get("wanted"):
            return self.send("found", [key, self.files.get(key)])
        refusal = self.visit.refusal
        assert not refusal or refusal.message.key != "app.fault", self.address
        self.files |= reply["keep"]
        reply["keep"].clear()
        self.places |= reply["places"]
        self.history += [self.address] * (reply["entries"] > self.entries)
        self.address, self.entries = reply["address"], reply["entries"]
        self.page = lxml.html.fromstring(reply["html"])
        if table := reply.get("table"):
            gone = [table["key"], *reply["replaces"]]
            listed = [table, *(other for other in self.tables if other["key"] not in gone)]
            if listed != self.tables:
                self.tables = listed
                return self.send("browser", {"tables": listed})
        return self

    def back(self):
        return self.send("return", self.history.pop())

    def go(self, page):
        return self.send("page", page)

    def set(self, **changes):
        return self.send("set", json.dumps({k.replace("_", "-"): v for k, v in changes.items()}))

    def menu(self, name):
        return self if self.visit.menu == name else self.send("menu", name)

    def press(self, times=1):
        for _ in range(abs(times)):
            self.send("move", 1 if times > 0 else -1)
        return self

    def click(self, words):
        """The first control that reads so; or else whose text or label begins so."""
        controls = self["[data-act]"]
        named = [
            (c, name or "") for c in controls for name in (c.text_content(), c.get("aria-label"))
        ]
        found = [c for c, name in named if name == words] or [
            c for c, n in named if n.startswith(words)
        ]
        return self.use(found[0])

    def use(self, control, text=""):
        if control.get("data-act"):
            return self.send(control.get("data-act"), control.get("data-with", ""))
        if control.get("data-change"):
            return self.send(
                control.get("data-change"), json.dumps({control.get("data-name"): text})
            )
        form = next(control.iterancestors("form"))
        boxes = form.cssselect("input, textarea")
        return self.send(
            form.get("data-submit"), [text if b is control else b.get("value", "") for b in boxes]
        )

    def box(self, label):
        boxes = self["input, select, textarea"]
        return next(
            b for b in boxes if label in (b.get("aria-label"), b.getparent()[0].text_content())
        )

    def type(self, label, text):
        return self.use(self.box(label), text)

    def choose(self, label, words):
        box = self.box(label)
        return self.use(box, next(o.get("value") for o in box if o.text_content() == words))

    def _slot(self, kind):
        return (slot for slot in self.visit.screen.slots.values() if isinstance(slot, kind))

    def upload(self, name, data, position=0):
        take = list(self._slot(Upload))[position].take
        self.visit.later(lambda: take(name, data))
        return self._take(self.visit.receive([]))

    def download(self, label):
        return next(slot for slot in self._slot(Download) if slot.label == label).make()

    def __getitem__(self, selector):
        return self.page.cssselect(selector)

    def text(self, selector):
        return " | ".join(element.text_content() for element in self[selector])

    @property
    def headline(self):
        return self.text(".ss-headline")

    @property
    def chips(self):
        return [chip.text_content() for chip in self[".ss-setting"]]

    @property
    def link(self):
        return dict(parse_qsl(self.address.partition("?")[2]))
