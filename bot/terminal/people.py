"""Names at the terminal stand in for Discord's ids. The id holds the name, so nothing has to be remembered."""

import re
from string import ascii_lowercase, digits

from engine.refusal import Refusal
from engine.text import quote

_BASE = 10**18
_LETTERS = digits + ascii_lowercase


def id_of(name: str) -> int:
    name = name.lower().lstrip("@#")
    if not re.fullmatch(r"[a-z][a-z0-9]{0,10}", name):
        raise Refusal(f"{quote(name)} will not do here: use up to 11 plain letters and digits, such as `ana` or `p1`.")
    return _BASE + int(name, 36)


def name_of(number: int) -> str:
    name, rest = "", number - _BASE
    while 0 < rest < 36**11:
        rest, letter = divmod(rest, 36)
        name = _LETTERS[letter] + name
    return name or str(number)
