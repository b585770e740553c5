"""The app with no browser and no Streamlit: a learner who reads its HTML and sends its actions."""

import base64
import json
from urllib.parse import parse_qsl

import lxml.html

from ui.shell.exchange import Action, Exchange
from ui.state.work import WorkCache


class Learner:
    """It keeps what ui/static/storage.js keeps. A fault in the app fails the test."""

    def __init__(self, address="", language="en", **kept):
        self.language, self.files, self.places, self.tables = language, {}, {}, []
        self.address, self.history, self.earlier = address, [], []
        vars(self).update(kept)
        self.reload()

    def reload(self):
        """As after a restart of the server, which then knows nothing."""
        hello = {
            "epoch": "",
            "address": self.address,
            "places": json.loads(json.dumps(self.places)),
            "browser": {"tables": self.tables},
            "earlier": self.earlier,
        }
        self.exchange = Exchange(WorkCache(), self.language, hello)
        self.visit, self.count, self.entries = self.exchange.visit, 0, 0
        return self._take(self.exchange.receive([]))

    def send(self, name, argument=""):
        self.count += 1
        return self._take(self.exchange.receive([Action(self.count, name, argument)]))

    def _take(self, reply):
        if key := reply.get("wanted"):
            return self.send("found", [key, self.files.get(key)])
        refusal = self.visit.refusal
        assert not refusal or refusal.message.key != "app.fault", self.address
        self.files |= reply["keep"]
        reply["keep"].clear()
        self.places |= reply["places"]
        self.earlier = json.loads(json.dumps(reply.get("earlier", self.earlier)))
        if "file" in reply:
            self.saved = reply["file"][1], base64.b64decode(reply["file"][2])
        self.history += [self.address] * (reply["entries"] > self.entries)
        self.address, self.entries = reply["address"], reply["entries"]
        self.page = lxml.html.fromstring(reply["html"])
        if table := reply.get("table"):
            gone = [table["key"], *reply["replaces"]]
            was = [other.get("was", "") for other in self.tables if other["key"] in gone]
            table["was"] = " ".join(sorted({*" ".join(was).split(), *reply["replaces"]}))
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

    def upload(self, name, data, position=0):
        assert f"upload-{position}" in self.exchange.screen.slots
        self.exchange.upload(f"upload-{position}", name, data)
        return self._take(self.exchange.receive([]))

    def download(self, label):
        """The bytes of the file that this button saves."""
        self.saved = None
        return self.click(label).saved[1]

    def export(self, format_, what=None):
        """From Share, by the values of its two lists."""
        form = ".ss-share-menu [data-name={}]".format
        if what:
            assert self.menu("share")[f"option[value={what}]"]
            self.use(self[form("what")][0], what)
        self.menu("share").use(self[form("as")][0], format_)
        self.saved = None
        return self.use(self[".ss-share-menu [data-act=download]"][-1]).saved[1]

    @property
    def shared(self):
        """The address that Copy link gives."""
        return self.menu("share")["[data-act=copy-link]"][0].get("data-with")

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
