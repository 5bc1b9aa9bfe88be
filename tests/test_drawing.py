"""Discord's Markdown: what is typed stays text, dice and commands get their symbols, and every page fits."""

import hashlib
import re
from itertools import pairwise
from types import SimpleNamespace

import msgspec
import pytest
from discord import InteractionType
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.client.components import Rows, modal, press_of
from bot.client.markdown import Pen
from bot.client.paging import MESSAGE_LENGTH, PIECES, content, length, paginate, pieces
from bot.client.symbols import Symbols, read_pictures
from bot.pipeline.finish import numbered_page
from bot.replies.reply import Body, Button, Captioned, Chart, Choice, Field, Form, Line, Menu, lines
from bot.replies.spans import Bar, Extra, Faces, Name, Run, Typable, bold, italic, prose, say
from migrations.from_0001.markdown import Converter

ID = "1" * 19
SYMBOLS = Symbols(
    {name: f"<:{name}:{ID}>" for name in read_pictures()},
    {"/roll": f"</roll:{ID}>", "/damage stun": f"</damage stun:{ID}>"},
)
LIVE = [
    *("discord.gg/x", "DiscordApp.com/invite/x", ":skull:", ":+1:", "https://example.com", "www.example.com"),
    *("@everyone", "@here", "<@1>", "<#1>", "</roll:1>", "<:a:1>", "[a](b)", "**a**", "_a_", "~~a~~", "||a||"),
    *("`a`", "```", "\\", "> ", ">>> ", "# ", "-# ", "- ", "* ", "1. ", " ", "\n", "\r", "\u2028", "a"),
]
INLINE_MARKUP = re.compile(r"[*_~`|\[<]|:[\w+-]+:")
LINE_MARKUP = re.compile(r"\s*([>#-]|\d+\. )")
WHATEVER_THE_ESCAPES = re.compile(r"@everyone|@here|discord(app)?\.\w+/|www\.\w|(?<!\\)://", re.IGNORECASE)

typed = st.lists(st.sampled_from(LIVE), min_size=1, max_size=5).map("".join)


@st.composite
def cut_into_spans(draw):
    text = draw(typed)
    cuts = sorted(draw(st.sets(st.integers(0, len(text)), max_size=4)) | {0, len(text)})
    parts = [text[start:end] for start, end in pairwise(cuts)]
    return text, Run(tuple(draw(st.sampled_from([item, Name("1", item, None), Extra(item)])) for item in parts))


def as_read(markdown):
    return re.sub(r"\\(\W|_)", r"\1", markdown).replace("\u200b", "")


def pool(size):
    return Faces(6, (5, 2) * (size // 2), ("hit", "plain") * (size // 2))


def fits(markdown):
    return 0 < length(markdown) <= MESSAGE_LENGTH and pieces(markdown) <= PIECES


@settings(max_examples=500)
@given(cut_into_spans())
@example(("discord.gg/x", Run(("disc", "ord.", "gg/x"))))
@example((":skull:", Run((":", "skull", ":"))))
@example(("@everyone", Run(("@", "everyone"))))
@example((" 1. a", Run((" 1", ". a"))))
def test_what_is_typed_stays_text_however_it_is_cut(case):
    text, spans = case
    markdown = content(lines(spans))
    assert as_read(markdown) == re.sub("[\n\r\u2028]", " ", text)
    unescaped = re.sub(r"\\.", "¤", markdown)
    assert not INLINE_MARKUP.search(unescaped)
    assert not LINE_MARKUP.match(unescaped)
    assert not WHATEVER_THE_ESCAPES.search(markdown)


@given(typed, typed)
def test_typed_text_cannot_leave_its_code_or_style(first, second):
    code = content(lines(say(Typable(f"a{first}"), Typable(f"a{second}"))))
    assert re.fullmatch("`[^`\n]+`\u200b`[^`\n]+`", code)
    assert not re.search(r"@everyone|discord\.gg", code)
    slanted = re.sub(r"\\.", "¤", content(lines(italic(f"{first}a{second}"))))
    assert re.fullmatch(r" *\*(?! )[^*\n]+(?<! )\* *", slanted)
    assert content(lines(Chart(((first, 1, second),)))).count("`") == 6


@pytest.mark.parametrize(
    ("faces", "names"),
    [
        (Faces(6, (5, 2, 1), ("hit", "plain", "one"), turned=(0, 4)), ["d6_5_hit_turned", "d6_2", "d6_1_one"]),
        (Faces(6, (1,), ("one",), turned=(0, 6)), ["d6_1_one_turned"]),
        (Faces(3, (3, 1), ("hit", "spare")), ["d3_3_hit", "d3_1_spare"]),
        (Faces(10, (10, 3)), ["d10_10", "d10_3"]),
        (Faces(6, (6, 1), ("plain", "dropped"), exploded=(0,)), ["d6_6", "d6_1_dropped"]),
        (Faces(20, (3,)), []),
        (Faces(3, (1,), fate=True), []),
    ],
)
def test_dice_are_pictures_where_there_are_any(faces, names):
    markdown = content(lines(faces), SYMBOLS)
    assert re.findall(r"<:(\w+):", markdown) == names
    assert markdown.count("!") == len(faces.exploded)
    assert names or markdown == content(lines(faces))


def test_a_throw_is_text_until_all_of_its_pictures_are_there():
    assert content(lines(pool(2)), Symbols({"d6_5_hit": "<:a:1>"})) == "**`5`** `2`"


def test_dice_get_plainer_as_room_runs_out():
    assert content(lines(pool(40)), SYMBOLS).count("<:") == 40
    assert content(lines(pool(80)), SYMBOLS).startswith("**`5`** `2`")
    assert content(lines(pool(200)), SYMBOLS).startswith("`5 2 5")
    assert "<:" not in content(lines(Bar("red", 1, 190, 3), pool(20)), SYMBOLS)


def test_a_pictures_name_can_be_read_aloud():
    for name, image in read_pictures().items():
        assert re.fullmatch(r"d\d+_\d+(_hit|_one|_spare|_dropped)?(_turned)?", name)
        assert image.startswith(b"\x89PNG")


def test_no_picture_is_redrawn_under_its_name():
    digest = hashlib.sha256(b"".join(image for _, image in sorted(read_pictures().items()))).hexdigest()
    assert digest[:8] == "e869f651", "a running bot keeps the emoji that it has, so give a new drawing a new name"


@pytest.mark.parametrize(
    ("words", "markdown"),
    [
        ("`/roll`", f"</roll:{ID}>"),
        ("`/roll 5d boon`.", f"</roll:{ID}> `5d boon`."),
        ("`/damage stun 3`", f"</damage stun:{ID}> `3`"),
        ("`/damage`, `/rolls` or /roll", "`/damage`, `/rolls` or /roll"),
    ],
)
def test_a_command_is_a_mention(words, markdown):
    assert content(lines(prose(words)), SYMBOLS) == markdown


spans = st.one_of(
    st.builds(str.__mul__, st.sampled_from(["x", "x y ", "*x", "😀x"]), st.sampled_from([1, 30, 3000])),
    st.builds(pool, st.sampled_from([2, 60, 1500])),
    st.builds(Bar, st.just("red"), st.just(3), st.sampled_from([12, 450]), st.just(3)),
    st.builds(Typable, st.sampled_from(["/roll x", "x " * 1500])),
)
texts = st.recursive(
    spans, lambda item: st.builds(bold, item) | st.lists(item, min_size=1, max_size=4).map(tuple).map(Run)
)
blocks = st.one_of(
    st.builds(Line, texts, st.sampled_from(["plain", "small", "bullet"])),
    st.builds(Captioned, texts, texts),
    st.builds(lambda rows: Chart((("x", 1, "1%"),) * rows), st.sampled_from([1, 300])),
)


@settings(max_examples=60)
@given(st.lists(blocks, min_size=1, max_size=4).map(tuple), st.sampled_from([Symbols(), SYMBOLS]))
def test_every_page_fits_and_nothing_is_lost(body, symbols):
    pages = msgspec.json.decode(msgspec.json.encode(paginate(body, symbols)), type=list[Body])
    assert all(fits(content(numbered_page(pages, place), symbols)) for place in range(len(pages)))
    pen = Pen({}, {}, compact=True)
    before, after = ("".join(map(pen.draw, item)) for item in (body, sum(pages, ())))
    assert [after.count(item) for item in "x5🟥⬜"] == [before.count(item) for item in "x5🟥⬜"]


def test_pieces_are_counted_as_a_client_draws_them():
    assert pieces(r"▶ **Ana** `12` <@1> 🟥⬜ \*not\* \`nor\` ▫") == 7


def test_paging_allows_for_the_length_of_mentions():
    pages = paginate(lines(*[Typable("/damage stun")] * 100), SYMBOLS)
    assert len(pages) == 2
    assert sum(content(numbered_page(pages, place), SYMBOLS).count("</damage") for place in (0, 1)) == 100


def test_a_split_throw_keeps_what_was_turned_and_what_exploded():
    faces = Faces(6, (6,) * 1500, ("hit",) * 1500, turned=(1400, 5), exploded=(0, 1499))
    markdown = " ".join(map(content, paginate(lines(faces))))
    assert (markdown.count("5→6"), markdown.count("!")) == (1, 2)


def test_extras_go_before_a_reply_is_paged():
    (page,) = paginate(lines(*[say("kept", Extra(" likely" * 2, 2), Extra(" least" * 9))] * 50))
    assert content(page).splitlines() == ["kept likely likely"] * 50


def test_lines_are_drawn_once_for_one_page_and_about_once_for_many(monkeypatch):
    drawn, draw = [], Pen.draw
    monkeypatch.setattr(Pen, "draw", lambda pen, block: drawn.append(block) or draw(pen, block))
    (page,) = paginate(lines("3 hits", pool(6)), SYMBOLS)
    content(page, SYMBOLS)
    assert len(drawn) == 2
    paginate(lines(*[say("Wolf ", pool(12))] * 1000), SYMBOLS)
    assert len(drawn) < 1500


def test_a_full_page_that_an_earlier_release_stored_still_fits():
    def stored(markdown):
        return msgspec.convert(Converter({}).body(markdown), Body)

    dice = "\n".join(["**2 hits**  **`5`** `2` **`6`**"] * 27)
    assert content(stored(dice), SYMBOLS) == dice
    commands = "\n".join(["`/damage stun`"] * 120)
    assert content(stored(commands), SYMBOLS) == commands
    grown = content(stored("\n".join(["a:b:c:d:e:f:g:h:i:j"] * 95)))
    assert fits(grown)
    assert grown.endswith("Type the command again.")


def choosing(menu_id, value):
    """The interaction of a menu's choice."""
    data = {"custom_id": menu_id, "values": [value]}
    return SimpleNamespace(type=InteractionType.component, data=data, message=None)


def buttons(count):
    return [Button(f"Button {place}", f"button:{place}~2a") for place in range(count)]


@pytest.mark.parametrize("menus", range(5))
async def test_no_button_vanishes_in_silence(menus):
    for count in range(140):
        own = [Menu("Attack", f"menu:{place}", (Choice("Wolf", "wolf"),)) for place in range(menus)]
        rows = [row["components"] for row in Rows(own, buttons(count)).to_components()]
        assert len(rows) <= 5
        assert all(1 <= len(row) <= 5 for row in rows)
        controls = [control for row in rows[menus:] for control in row]
        assert all(1 <= len(item["options"]) <= 25 for item in controls if "options" in item)
        shown = [item["custom_id"] for item in controls if "label" in item]
        listed = [
            press_of(choosing(item["custom_id"], option["value"]))
            for item in controls
            for option in item.get("options", ())
        ]
        assert all((press.campaign, press.chosen) == (42, ()) for press in listed)
        if missing := count - len({*shown, *listed}):
            assert f"{missing} others do not fit" in controls[0]["placeholder"]
        if menus < 4:
            assert shown[-3:] == [button.id for button in buttons(count)[-3:]]


async def test_a_forms_menu_asks_for_no_more_choices_than_it_has():
    field = Field("Tracks", choices=(Choice("Stun", "stun"), Choice("Physical", "physical")), most=5)
    (label,) = modal(Form("Heal", "heal", (field,))).to_components()
    assert label["component"]["max_values"] == 2


@pytest.mark.parametrize("piece", ["🟥", "▫", "*", "<"])
def test_a_short_message_of_too_many_pieces_is_paged(piece):
    pages = paginate(lines(*[say(bold("a"), piece, Typable("b"))] * 110))
    assert len(pages) > 1
    assert all(pieces(content(page)) <= PIECES for page in pages)
