"""A Lazuur character."""

from typing import TypeAlias

from bot.table.records.characters import Character
from engine.lazuur.sheet import Sheet
from engine.lazuur.tracker import Tracker

Avatar: TypeAlias = Character[Sheet, Tracker]
