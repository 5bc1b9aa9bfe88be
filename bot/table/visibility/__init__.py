"""Who may know what. Nothing outside this package decides that.

Commands state facts, by `named` and `secret`, and `disclose` turns them into what the reply's audience sees.
"""

from bot.table.visibility.disclosure import disclose, for_players, guard_hidden
from bot.table.visibility.facts import (
    confided,
    in_view,
    named,
    players_know,
    secret,
    secret_dice,
    secret_lines,
    unless_secret,
)
from bot.table.visibility.knowledge import (
    SOMEONE,
    appeared_here,
    called,
    check_control,
    check_readable,
    controlled,
    each_called,
    has_appeared,
    known,
    known_as,
    mark_of,
    may_read,
    rolling_for,
    without_mark,
)
from bot.table.visibility.witnesses import (
    dice_are_public,
    entries_seen,
    keep_audience,
    may_answer,
    may_reread,
    secret_tallies_seen,
    summary_seen,
    was_public_here,
)
