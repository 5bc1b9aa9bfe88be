"""A group of people who type commands against a real database, and what they are told."""

import re
from contextlib import contextmanager

from bot.games.registry import LIBRARY
from bot.table.host import Host
from bot.table.markdown import length
from bot.table.records import KINDS
from bot.terminal.people import id_of
from bot.terminal.screen import draw
from bot.terminal.session import Session
from tests.support.dice import Script, seeded


class Said:
    """A reply. `"2 hits" in said` looks for whole words in its text, without Markdown and with a plain minus."""

    def __init__(self, reply):
        check_discord_accepts(reply)
        self.reply, self.markdown, self.private, self.form = reply, reply.text, reply.private, reply.form
        self.buttons = [button.label for button in reply.buttons]
        drawn = "".join(text for _, text in draw(type(reply)(reply.text), 1))
        self.text = " ".join(drawn.replace("−", "-").split())
        self.refused = self.text.startswith("⚠")

    def __contains__(self, phrase):
        return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", self.text) is not None

    def has(self, *phrases):
        """Asserts each phrase, and returns itself."""
        for phrase in phrases:
            assert phrase in self, f"{phrase!r} is not in {self.text!r}"
        return self

    def lacks(self, *phrases):
        for phrase in phrases:
            assert phrase not in self, f"{phrase!r} is in {self.text!r}"
        return self

    def __repr__(self):
        return repr(self.text)


def check_discord_accepts(reply):
    if form := reply.form:
        assert 0 < length(form.title) <= 45
        assert len(form.id) <= 100
        assert 1 <= len(form.fields) <= 5
        assert all(len(it.label) <= 45 and len(it.hint) <= 100 and len(it.value) <= it.length for it in form.fields)
        return
    assert 0 < length(reply.text) <= 2000
    assert len({button.id for button in reply.buttons}) == len(reply.buttons) <= 25
    assert all(len(button.label) <= 80 and len(button.id) <= 100 for button in reply.buttons)
    assert reply.private or not reply.text.startswith("⚠")


class Group:
    """One server. `group.person("gm")` has Manage Server; anyone else is a player."""

    def __init__(self, url, server=1, kind="guild"):
        self.url = url
        self.host = Host(url, LIBRARY)
        self.host.dice = seeded()
        self.session = Session(self.host, server, kind)
        self.form = None

    def person(self, name, *, channel="table", server=None, role=None):
        return Person(self, name, channel, server or self.session.server, role)

    @contextmanager
    def dice(self, *faces):
        """The bot's own dice fall like this, and all are used."""
        before, self.host.dice = self.host.dice, Script(*faces)
        yield
        assert not self.host.dice.left, f"{self.host.dice.left} were never rolled"
        self.host.dice = before

    async def restart(self):
        """Nothing is left but the database, and the buttons on people's screens."""
        old, self.host = self.host, Host(self.url, LIBRARY)
        self.host.dice, self.host.clock, self.session.host = old.dice, old.clock, self.host
        await old.close()

    async def state(self, server=None):
        """The game's records, read afresh from the database."""
        records = (await self.host.store.load(server or self.session.server)).records
        return {(kind, key): it for kind in records if KINDS[kind].JOURNALED for key, it in records[kind].items()}


class Person:
    """Call with a command, `[Label]` for the newest such button, or `submit a | b` for the open form."""

    def __init__(self, group, name, channel, server, role):
        self.group, self.id, self._channel, self._server = group, id_of(name), id_of(channel), server
        self._roles = {id_of(role)} if role else set()

    async def __call__(self, line):
        said = await self.attempt(line)
        assert not said.refused, f"{line} was refused: {said.text}"
        return said

    async def refused(self, line):
        """Asserts a private refusal that changes nothing."""
        before = await self.group.state(self._server)
        said = await self.attempt(line)
        assert said.refused, f"{line} was not refused: {said.text}"
        assert await self.group.state(self._server) == before
        return said

    async def attempt(self, line):
        session = self._sit()
        if line.startswith("["):
            shown = [it for it in session.buttons if it[0].label.startswith(line.strip("[]"))]
            assert shown, f"there is no button {line}"
            reply = await session.press(*shown[-1])
        elif line.startswith("submit"):
            form, typed = self.group.form, line.removeprefix("submit").strip()
            answers = typed.split(" | ") if typed else []
            reply = await session.submit(form, answers + [field.value for field in form.fields[len(answers) :]])
        else:
            reply = await session.type(line)
        self.group.form = reply.form or self.group.form
        return Said(reply)

    async def suggest(self, line):
        """The labels that autocomplete offers for the line's last option."""
        found = await self._sit().suggest(line)
        assert len(found) <= 25
        assert all(0 < len(label) <= 100 and 0 < len(value) <= 100 for label, value in found)
        return [label for label, _ in found]

    def _sit(self):
        session = self.group.session
        session.member, session.channel, session.server = self.id, self._channel, self._server
        session.roles[self.id] = self._roles
        return session
