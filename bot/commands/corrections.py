"""What a refusal offers: a button for each correction of a command or a form, and one to open the form again."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import thread_time
from typing import TypeAlias

from msgspec.structs import replace

from bot.commands.option_types import Options
from bot.replies.reply import Action, Answered, EventualReply, Form, Refill, Reply, Rerun, Resubmit, RichRefusal, ready
from bot.table.call import Press, Upload
from bot.table.table import Table
from engine.refusal import Refusal
from engine.text import plain, shorten

Attempt: TypeAlias = Callable[[Table, Options], EventualReply]
Again: TypeAlias = Callable[[Options, dict[str, str]], Rerun | Resubmit]
"""Makes a button's action of the corrected options, and of the defaults that they were tried with."""

_MOST_BUTTONS = 8
_MOST_PLACES = 4
"""How many occurrences of the same words are tried."""
_SLIPS = 3
"""How many slips one button may mend."""
_LABEL_LENGTH = 70
_SECONDS = 0.4
"""The processor time after which no more is tried. With the pauses, a refusal still comes in about a second."""
_PAUSE_AFTER = 0.01


def run_correcting(table: Table, given: Options, attempt: Attempt, again: Again) -> EventualReply:
    """Runs a command. If it is refused, each suggestion that would be accepted is a button, made by `again`."""
    try:
        reply = attempt(table, given)
    except Refusal as refusal:
        if not _can_be_mended(refusal):
            raise
        return _Corrector(table, given, attempt, again).refuse(refusal)
    if isinstance(reply, Reply):
        return reply
    return _Corrector(table, given, attempt, again).wait_for(reply)


def _can_be_mended(refusal: Refusal) -> bool:
    return bool(refusal.meant or (isinstance(refusal, RichRefusal) and refusal.endings))


def _offer_answers(refusal: RichRefusal, given: Options, again: Again, defaults: dict[str, str]) -> None:
    sources = [refusal.source]
    if isinstance(refusal.source, Upload):  # A small one is given as its text.
        sources.append(refusal.source.content.decode(errors="replace"))
    option = next((name for name, value in given.items() if value in sources), None)
    if option is None:
        return
    asked: Rerun | Resubmit | None = again({**given, option: refusal.source_text}, defaults)
    answers = []
    for label, ending in refusal.endings.items():
        answers.append((label, Answered(option, ending, asked)))
        asked = None
    refusal.offers = [*answers, *refusal.offers]


def _label(given: Options, mended: Options, meant: str) -> str:
    """Every option that has changed, so that nothing is corrected unseen."""
    label = " · ".join(" ".join(value.split()) for name, value in mended.items() if value != given[name])
    if 0 < len(label) <= _LABEL_LENGTH:
        return label
    return shorten(meant, _LABEL_LENGTH)


def _corrected(given: Options, typed: str, meant: str) -> list[Options]:
    """The options with one occurrence of the typed words corrected, for each occurrence, the likeliest first."""
    if not typed.strip():
        return []
    slip = re.compile(rf"(?<![^\W\d]){re.escape(typed)}(?![^\W\d])", re.IGNORECASE)
    places = []
    for name, value in given.items():
        if isinstance(value, str):
            text = value
            if not slip.search(text):
                text = "\n".join(map(plain, text.splitlines()))
            places += [(name, found) for found in slip.finditer(text)]
    places.sort(key=lambda place: _loose_ends(place[1]))
    return [
        {**given, name: found.string[: found.start()] + meant + found.string[found.end() :]}
        for name, found in places[:_MOST_PLACES]
    ]


def _loose_ends(found: re.Match[str]) -> int:
    """On how many sides the words run on into others, as `Wolf` does in `Wolf 1` but not in `Ana, Wolf`."""
    before, after = found.string[: found.start()].rstrip(" "), found.string[found.end() :].lstrip(" ")
    return len([neighbour for neighbour in (before[-1:], after[:1]) if neighbour.isalnum()])


@dataclass
class _Corrector:
    """Tries the corrections of one refused command, on tables that are thrown away."""

    table: Table
    given: Options
    attempt: Attempt
    again: Again
    spent: float = 0.0
    defaults: dict[str, str] = field(default_factory=dict)
    """Those of the latest trial."""

    async def wait_for(self, reply: Awaitable[Reply]) -> Reply:
        try:
            return await reply
        except Refusal as refusal:
            # A frame that holds the refusal that it raises is a cycle, which would keep a large upload in memory.
            if not _can_be_mended(refusal):
                raise
            return await self.refuse(refusal)

    async def refuse(self, refusal: Refusal) -> Reply:
        """Raises the refusal, with its buttons."""
        if isinstance(refusal, RichRefusal):
            _offer_answers(refusal, self.given, self.again, self.table.defaults)
        has_upload = any(isinstance(value, Upload) for value in self.given.values())
        if has_upload or not _corrected(self.given, refusal.typed, ""):
            raise refusal
        corrections = await self._corrections(refusal)
        if not isinstance(refusal, RichRefusal):
            refusal = RichRefusal(str(refusal))
        refusal.offers = [*corrections.items(), *refusal.offers]
        raise refusal

    async def _corrections(self, refusal: Refusal) -> dict[str, Action]:
        """By label. The refusal keeps only the suggestions that have one."""
        offers: dict[str, Action] = {}
        accepted = []
        for meant in refusal.meant:
            if len(offers) == _MOST_BUTTONS or self.spent > _SECONDS:
                break
            mended = await self._mend(self.given, refusal, meant, _SLIPS)
            if not mended:
                continue
            action = self.again(mended, self.defaults)
            if action not in offers.values():
                offers[_label(self.given, mended, meant)] = action
                accepted.append(meant)
        refusal.meant = accepted
        return offers

    async def _mend(self, given: Options, refusal: Refusal, meant: str, slips: int) -> Options | None:
        """The options, with further slips corrected in the likeliest way. None if it would still be refused."""
        failures = []
        for options in _corrected(given, refusal.typed, meant):
            if self.spent > _SECONDS:
                return None
            further = await self._refusal_of(options)
            if further is None:
                return options
            failures.append((options, further))
        if not failures or slips == 1:
            return None
        # Where the same refusal came back, the wrong occurrence may have been corrected.
        options, further = min(failures, key=lambda failure: failure[1].cause == refusal.cause)
        if not further.meant:
            return None
        return await self._mend(options, further, further.meant[0], slips - 1)

    async def _refusal_of(self, options: Options) -> Refusal | None:
        started = thread_time()
        trial, refusal = self.table.trial(), None
        try:
            await ready(self.attempt(trial, options))
            trial.check_faces()
        except Refusal as raised:
            refusal = raised
        took = thread_time() - started
        self.spent += took
        self.defaults = trial.defaults
        # Another server's command needs many turns of the loop, so a heavy trial gives way for as long as it took.
        await asyncio.sleep(took if took > _PAUSE_AFTER else 0)
        return refusal


@contextmanager
def fixable(form: Form, answers: Sequence[str]) -> Iterator[None]:
    """A refusal inside keeps its lines and suggestions, and gains a button that opens the text in the form."""
    try:
        yield
    except Refusal as refusal:
        rich = refusal if isinstance(refusal, RichRefusal) else RichRefusal(refusal.cause)
        rich.typed, rich.meant, rich.hint = refusal.typed, refusal.meant, refusal.hint
        rich.cause_lists_meant = refusal.cause_lists_meant
        filled = [
            replace(field, value=answer[: field.length]) for field, answer in zip(form.fields, answers, strict=False)
        ]
        rich.offers = [("Fix it", Refill(replace(form, fields=(*filled, *form.fields[len(filled) :]))))]
        raise rich from None


def answer_press(handler: Callable[[Table, Press], EventualReply], table: Table, press: Press) -> EventualReply:
    """Runs a control's handler. A form's answers are corrected as a command's options are."""
    if press.answers is None:
        return handler(table, press)

    def attempt(table: Table, answers: Options) -> EventualReply:
        return handler(table, press._replace(answers=list(answers.values())))

    given = {str(place): answer for place, answer in enumerate(press.answers)}
    return run_correcting(table, given, attempt, lambda answers, _: Resubmit(press.id, tuple(answers.values())))
