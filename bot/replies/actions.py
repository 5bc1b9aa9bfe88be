"""What a button, a menu or a form stands for."""

from typing import Self

import msgspec

from engine.refusal import Refusal

GONE = "That button has expired. Type the command again."


class Action(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    """A declared payload, whose tag names its handler. Old messages and the journal hold these, so both stay put.

    A few plain strings and numbers travel in the control's `id`. Anything more waits in the journal, by `Scope.offer`.
    """

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def id(self) -> str:
        return ":".join(map(str, (self.tag(), *msgspec.structs.astuple(self))))

    @classmethod
    def from_id(cls, control_id: str) -> Self:
        """Fields that the id leaves off take their defaults."""
        values = control_id.split(":")[1:]
        try:
            return msgspec.convert(dict(zip(cls.__struct_fields__, values, strict=False)), cls, strict=False)
        except msgspec.ValidationError:
            raise Refusal(GONE) from None


def tag_of(control_id: str) -> str:
    return control_id.partition(":")[0]
