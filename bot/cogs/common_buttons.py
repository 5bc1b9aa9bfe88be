"""The buttons that any reply may carry: further pages, Share, a correction, and a refused form."""

import msgspec
from discord.ext.commands import Cog
from msgspec.structs import replace

from bot.catalogue import commands, handler_of, run_press
from bot.commands.handlers import Offered, on_offer, on_press, with_uploads
from bot.pipeline.finish import numbered_page
from bot.replies.reply import GONE, Answered, Button, EventualReply, Pages, Refill, Reply, Rerun, Resubmit, Share
from bot.rolls.sequels import offers_of
from bot.table import visibility
from bot.table.call import Press
from bot.table.table import Table
from engine.refusal import Refusal


class CommonButtons(Cog):
    @on_offer(Pages, once=False)
    def page(self, table: Table, offered: Offered[Pages]) -> Reply:
        pages, place = offered.data.pages, int(offered.choice)
        if not visibility.may_reread(table, offered.entry):
            raise Refusal("Those pages are someone else's. Type the command yourself.")
        turns = (("Back", place - 1), ("More", place + 1))
        buttons = [Button(label, offered.id).choosing(str(to)) for label, to in turns if 0 <= to < len(pages)]
        return Reply(numbered_page(pages, place), buttons, private=True, in_place=offered.press.private, paged=True)

    @on_offer(Refill, exclusive=True, only_asker="That form is someone else's.")
    def refill(self, table: Table, offered: Offered[Refill]) -> EventualReply:
        """The form leads back here, so that submitting it uses up the corrections beside it."""
        form = offered.data.form
        if offered.press.answers is None:
            return Reply(form=replace(form, id=offered.id))
        press = offered.press._replace(id=form.id)
        return handler_of(press)(table, press)

    @on_press(Share)
    def share(self, table: Table, share: Share, _press: Press) -> Reply:
        if share.member != table.member:
            raise Refusal("Only the member who asked can share that.")
        return Reply(echo=True)

    @on_offer(Rerun, exclusive=True, only_asker="That command is someone else's. Type it yourself.")
    def rerun(self, table: Table, offered: Offered[Rerun]) -> EventualReply:
        return _rerun(table, offered.data)

    @on_offer(Resubmit, exclusive=True, only_asker="That form is someone else's.")
    def resubmit(self, table: Table, offered: Offered[Resubmit]) -> EventualReply:
        return run_press(offered.press._replace(id=offered.data.form_id, answers=offered.data.answers), table)

    @on_offer(Answered, exclusive=True, only_asker="That question is someone else's.")
    def answer(self, table: Table, offered: Offered[Answered]) -> EventualReply:
        option, ending = offered.data.option, offered.data.ending
        asked = msgspec.convert(offers_of(offered.entry, Answered)[0].action, Answered).asked
        if asked is None:
            raise Refusal(GONE)
        if isinstance(asked, Rerun):
            return _rerun(table, replace(asked, options={**asked.options, option: f"{asked.options[option]}{ending}"}))
        fields = list(asked.answers)
        fields[int(option)] += ending
        return run_press(offered.press._replace(id=asked.form_id, answers=fields), table)


def _rerun(table: Table, rerun: Rerun) -> EventualReply:
    command = commands().get(rerun.command)
    if command is None or not rerun.options.keys() <= command.verb.options.keys():
        raise Refusal(GONE)
    table.bound = rerun.defaults
    given = with_uploads(rerun.options, rerun.files)
    table.call.command, table.call.options = command.name, given  # If the reply is lost, the command may be typed next.
    return command.verb.run(command.cog, given, table)
