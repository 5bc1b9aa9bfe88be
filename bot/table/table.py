"""All that a command can see and do."""

import os

from bot.storage.database import Reader
from bot.storage.snapshot import Snapshot
from bot.table.call import Call
from bot.table.characters.roster import Roster
from bot.table.game import AnyGame
from bot.table.library import Library
from bot.table.records import AnyCharacter
from bot.table.scope import Scope
from engine.dice.source import Dice, FairDice


class Table(Scope):
    """A Scope that knows the games, and can find characters by name."""

    def __init__(
        self, call: Call, snapshot: Snapshot, reader: Reader, library: Library, dice: Dice, now: float
    ) -> None:
        super().__init__(call, snapshot, reader, dice, now)
        self.library = library

    @property
    def characters(self) -> Roster:
        # Made on demand: a reference kept here would be a cycle, and leave every table to the garbage collector.
        return Roster(self, self.library)

    def trial(self) -> "Table":
        """A table as this one began, with dice of its own, for finding out whether a command would be accepted."""
        trial = Table(self.call, self._snapshot, self._reader, self.library, FairDice(os.urandom), self.now)
        trial.bound, trial._known_entries = self.bound, self._known_entries
        return trial

    def game(self, system: str | None = None) -> AnyGame:
        """The game that is asked for, or else the one in force."""
        return self.library.games.get(system or "") or self.library.game_in_force(self)

    def game_of(self, character: AnyCharacter) -> AnyGame:
        return self.library.games[character.game]
