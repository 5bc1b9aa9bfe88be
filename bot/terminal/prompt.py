"""Someone typing at a terminal, with completion and colour."""

from collections.abc import Iterable

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings

from bot.replies.reply import Field
from bot.terminal.completion import Completions
from bot.terminal.drawing import Fragment
from bot.terminal.pipe import FormLeft, Pipe
from bot.terminal.session import Session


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
