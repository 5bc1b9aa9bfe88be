"""A group of people who type commands against a real database, and what they are told."""

import re
from contextlib import contextmanager

from bot.client.components import unique_id
from bot.client.paging import MESSAGE_LENGTH, PIECES, content, length, paginate, pieces
from bot.games.registry import LIBRARY
from bot.pipeline.host import Host
from bot.replies.walk import words
from bot.table.codec import KINDS
from bot.terminal.command_lines import id_of
from bot.terminal.drawing import draw_body
from bot.terminal.session import Session
from tests.support.dice import Script, seeded


class Said:
    """A reply. `"2 hits" in said` looks for whole words in its text, without Markdown and with a plain minus."""

    def __init__(self, reply):
        check_discord_accepts(reply)
        self.reply, self.markdown, self.private, self.form = reply, content(reply.body), reply.private, reply.form
        self.buttons = [words(button.label) for button in reply.buttons]
        self.menus = {words(menu.placeholder): [words(choice.label) for choice in menu.choices] for menu in reply.menus}
        drawn = "".join(text for _, text in draw_body(reply.body))
        self.text = " ".join(drawn.replace("−", "-").split())
        self.refused = self.text.startswith("⚠")
        self.following = [Said(message) for message in reply.following]

    @property
    def everything(self):
        """All that it shows: its text, controls, form and file, and what follows it for the same audience."""
        following = [message for message in self.following if self.private or not message.private]
        shown = [self.text, *self.buttons, *(message.everything for message in following)]
        for menu in self.reply.menus:
            shown += [
                words(menu.placeholder),
                *(f"{words(choice.label)} {words(choice.about)}" for choice in menu.choices),
            ]
        if self.form:
            shown += [self.form.title, *(f"{field.label} {field.value}" for field in self.form.fields)]
        if self.reply.file:
            shown.append(self.reply.file.content.decode())
        return " ".join(shown)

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
        assert len(unique_id(form)) <= 100
        assert 1 <= len(form.fields) <= 5
        assert all(
            len(field.label) <= 45 and len(field.hint) <= 100 and len(field.value) <= field.length
            for field in form.fields
        )
        return
    markdown, controls = content(reply.body), [*reply.menus, *reply.buttons]
    assert 0 < length(markdown) <= MESSAGE_LENGTH
    assert pieces(markdown) <= PIECES
    assert len({control.id for control in controls}) == len(controls)
    assert all(len(control.id) <= 100 for control in controls)
    assert all(1 <= len(menu.choices) == len({choice.value for choice in menu.choices}) <= 25 for menu in reply.menus)
    assert reply.private or not markdown.startswith("⚠")


class DiscordLikeSession(Session):
    """A terminal has neither pages nor threads."""

    parent = None

    def new_call(self):
        call = super().new_call()
        call.parent, call.paginate = self.parent, paginate
        return call


class Group:
    """One server. `group.person("gm")` has Manage Server; anyone else is a player."""

    def __init__(self, url, server=1, kind="guild"):
        self.url = url
        self.host = Host(url, LIBRARY)
        self.host.dice = seeded()
        self.session = DiscordLikeSession(self.host, server, kind)
        self.form = None

    def person(self, name, *, channel="table", server=None, role=None, parent=None):
        """With a `parent`, the channel is a thread of that one."""
        return Person(self, name, channel, server or self.session.server, role, parent)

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
        return game_records(await self.host.store.load(server or self.session.server))


def game_records(snapshot):
    """By campaign, kind and key, without the bookkeeping."""
    shelves = [(shelf, records) for shelf, records in snapshot.records.items() if KINDS[shelf[1]].JOURNALED]
    return {(*shelf, key): record for shelf, records in shelves for key, record in records.items()}


def _choice(session, labels):
    """From the newest menu that offers the first of these."""
    choices = [control for control in reversed(session.controls) if control.press.chosen]
    first = next((choice for choice in choices if choice.label == labels[0]), None)
    assert first, f"no menu offers {labels[0]}"
    values = {
        choice.label: choice.press.chosen[0]
        for choice in choices
        if choice.on is first.on and choice.press.id == first.press.id
    }
    return first._replace(press=first.press._replace(chosen=[values[label] for label in labels]))


class Person:
    """Call with a command, `[Label]` or `{Choice, Choice}` for the newest such control, or `submit a | b`."""

    def __init__(self, group, name, channel, server, role, parent):
        self.group, self.id, self._channel, self._server = group, id_of(name), id_of(channel), server
        self._parent = id_of(parent) if parent else None
        self._roles = {id_of(role)} if role else set()

    async def __call__(self, line):
        said = await self.attempt(line)
        assert not said.refused, f"{line} was refused: {said.text}"
        return said

    async def refused(self, line, *reason):
        """Asserts a private refusal that changes nothing, and that holds these phrases."""
        before = await self.group.state(self._server)
        said = await self.attempt(line)
        assert said.refused, f"{line} was not refused: {said.text}"
        assert await self.group.state(self._server) == before
        return said.has(*reason)

    async def attempt(self, line):
        session = self._sit()
        if line.startswith("["):
            shown = [
                control
                for control in session.controls
                if not control.press.chosen and control.label.startswith(line.strip("[]"))
            ]
            assert shown, f"there is no button {line}"
            reply = await session.press(shown[-1])
        elif line.startswith("{"):
            reply = await session.press(_choice(session, line.strip("{}").split(", ")))
        elif line.startswith("submit"):
            form, typed = self.group.form, line.removeprefix("submit").strip()
            answers = typed.split(" | ") if typed else []
            reply = await session.submit(form, answers + [field.value for field in form.fields[len(answers) :]])
        else:
            reply = await session.type(line)
        self.group.form = reply.form or self.group.form
        return Said(reply)

    async def press(self, control):
        """Uses one of `session.controls`, wherever and however long ago it was shown."""
        return Said(await self._sit().press(control))

    async def submit(self, form, answers):
        return Said(await self._sit().submit(form, answers))

    async def suggest(self, line):
        """The labels that autocomplete offers for the line's last option."""
        found = await self._sit().suggest(line)
        assert len(found) <= 25
        assert all(0 < len(label) <= 100 and 0 < len(value) <= 100 for label, value in found)
        return [label for label, _ in found]

    def _sit(self):
        session = self.group.session
        session.member, session.channel, session.server = self.id, self._channel, self._server
        session.parent = self._parent
        session.roles[self.id] = self._roles
        return session
