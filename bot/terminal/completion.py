"""Tab completion, from the same definitions and suggestions as Discord's."""

from collections.abc import AsyncGenerator, Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.catalogue import commands
from bot.commands.option_types import OneOf
from bot.terminal.lines import find_command, split_options
from bot.terminal.pasting import split_speaker
from bot.terminal.session import Session
from engine.refusal import Refusal

_OWN = {"as": "Be someone else: gm, or any name", "in": "Go to another channel", "quit": "Leave"}


class Completions(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """The names of commands."""
        _, line = split_speaker(document.text_before_cursor)
        about = {name: command.description for name, command in commands().items()} | _OWN
        begun = (name for name in about if line and name.startswith(line.removeprefix("/")))
        return [Completion(f"/{name} ", -len(line), display_meta=about[name]) for name in begun]

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        _, line = split_speaker(document.text_before_cursor)
        for completion in self.get_completions(document, complete_event) or await self._options(line):
            yield completion

    async def _options(self, line: str) -> list[Completion]:
        try:
            command, text = find_command(line)
            given = dict(split_options(command, text))
            suggestions = await self._session.suggest(line)
        except Refusal:
            return []
        name, typed = next(reversed(given.items()), (next(iter(command.options), ""), ""))
        typed, word = typed.lstrip(), line.rpartition(" ")[2]
        if isinstance(option := command.options.get(name), OneOf):
            suggestions = [(value, value) for value in option.values if value.startswith(typed)]
        unused = [it for it in command.options if it not in given and it.startswith(word)]
        return [
            *(Completion(value, -len(typed), display=label) for label, value in suggestions if value != typed.strip()),
            *(Completion(f"{it}:", -len(word), display_meta=command.options[it].description) for it in unused),
        ]
