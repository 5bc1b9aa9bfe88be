"""Someone typing at a terminal, with colour, and Tab completion from the same suggestions as Discord's."""

from collections.abc import AsyncGenerator, Iterable

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings

from bot.catalogue import commands
from bot.commands.option_types import OneOf
from bot.replies.reply import Field
from bot.terminal.command_lines import find_command, last_option, split_options
from bot.terminal.drawing import Fragment
from bot.terminal.pipe import FormLeft, Pipe, split_speaker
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
        name, typed = last_option(command, given)
        typed, word = typed.lstrip(), line.rpartition(" ")[2]
        if isinstance(option := command.options.get(name), OneOf):
            suggestions = [(value, value) for value in option.values if value.startswith(typed)]
        unused = [other for other in command.options if other not in given and other.startswith(word)]
        completions = []
        for label, value in suggestions:
            if value != typed.strip():
                completions.append(Completion(value, -len(typed), display=label))
        for other in unused:
            about = command.options[other].description
            completions.append(Completion(f"{other}:", -len(word), display_meta=about))
        return completions


class Prompt(Pipe):
    """Several lines that are pasted at once are read as if they were piped."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        new_line = KeyBindings()
        new_line.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
        self._commands: PromptSession[str] = PromptSession(completer=Completions(session))
        self._lines: PromptSession[str] = PromptSession()
        self._paragraphs: PromptSession[str] = PromptSession(key_bindings=new_line)

    async def read(self, prompt: str) -> str:
        if not self.waiting:
            typed = await self._commands.prompt_async(prompt)
            if "\n" not in typed:
                return typed.strip()
            self.waiting += typed.splitlines()
        return await super().read(prompt)

    async def fill(self, field: Field) -> str:
        if self.waiting:
            return await super().fill(field)
        if field.paragraph:
            return await self._paragraphs.prompt_async(
                f"{field.label} (Alt-Enter for a new line):\n", default=field.value
            )
        return await self._lines.prompt_async(f"{field.label}: ", default=field.value)

    def show(self, fragments: Iterable[Fragment]) -> None:
        print_formatted_text(FormattedText(fragments))

    def further_line(self) -> str:
        """What was pasted is all that there is."""
        raise FormLeft
