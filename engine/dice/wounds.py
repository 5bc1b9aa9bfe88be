"""`wounds` and `nowounds`, which mean the same in every pool game."""

from collections.abc import Collection

from engine.refusal import NeedsSheet, Refusal


def takes_wounds(keywords: Collection[str], *, sheet_test: bool, has_sheet: bool) -> bool:
    """A sheet test takes the wound penalty unless told not to, and a bare pool only when asked."""
    if "wounds" not in keywords:
        return sheet_test and "nowounds" not in keywords
    if "nowounds" in keywords:
        raise Refusal("Give `wounds` or `nowounds`, not both.")
    if not has_sheet:
        raise NeedsSheet("`wounds` is read from a character.")
    return True
