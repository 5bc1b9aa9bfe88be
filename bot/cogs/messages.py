"""The buttons that any reply may carry: its further pages, and a refused form."""

from discord.ext.commands import Cog

from bot.cogs.press import Offered, on_offer
from bot.table.conclusion import Pages
from bot.table.reply import Button, Form, Reply
from bot.table.table import Table
from engine.refusal import Refusal


class Messages(Cog):
    @on_offer("page", Pages, once=False)
    def page(self, table: Table, offered: Offered[Pages]) -> Reply:
        entry, texts, page = offered.entry, offered.data.texts, int(offered.choice)
        if entry.visibility != "public" and not (table.gm or (table.member == entry.member and not entry.rank)):
            raise Refusal("Those pages are someone else's. Type the command yourself.")
        turns = (("Back", page - 1), ("More", page + 1))
        buttons = [Button(label, f"{offered.id}:{to}") for label, to in turns if 0 <= to < len(texts)]
        text = f"{texts[page]}\n-# Page {page + 1} of {len(texts)}"
        return Reply(text, buttons, private=True, in_place=offered.press.private)

    @on_offer("refill", Form, once=False)
    def refill(self, table: Table, offered: Offered[Form]) -> Reply:
        if table.member != offered.entry.member:
            raise Refusal("That form is someone else's.")
        return Reply(form=offered.data)
