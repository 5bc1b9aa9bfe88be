"""The pictures of dice that `scripts/dice_pictures.py` draws, and what each is called."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bot.replies.text import Mark

FOLDER = Path(__file__).parent / "dice"


class Picture(NamedTuple):
    name: str
    content: bytes

    @property
    def emoji_name(self) -> str:
        """A name that changes with the picture, since an emoji's image cannot be replaced."""
        return f"{self.name}_{sha256(self.content).hexdigest()[:4]}"


def picture_name(sides: int, face: int, mark: Mark, *, turned: bool = False) -> str:
    """The name of a face's picture. `turned` is for the die that Boon or Bane changed."""
    name = f"d{sides}_{face}{mark}"
    return f"{name}_turned" if turned else name


def read_pictures() -> list[Picture]:
    """Every picture. The d6 comes first, since most rolls need no other."""
    paths = sorted(FOLDER.glob("*.png"), key=lambda path: (not path.name.startswith("d6"), path.name))
    return [Picture(path.stem, path.read_bytes()) for path in paths]
