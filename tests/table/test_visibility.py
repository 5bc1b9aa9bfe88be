"""Who may know what, rule by rule, for each kind of caller, reply and entry."""

import pytest

from bot.replies.reply import Button, Choice, Menu, Reply, lines
from bot.replies.spans import LIST, Name, Reference, joined, mention, say
from bot.replies.walk import words
from bot.storage.entry import Details, Entry
from bot.storage.snapshot import Snapshot
from bot.table import visibility
from bot.table.call import Call, Rank
from bot.table.records import Character, Sighting
from bot.table.scope import Scope
from bot.table.visibility import disclose, named, secret
from tests.support.dice import Script

GM, ANA, BEN = 1, 2, 3
HERE, ELSEWHERE = 10, 11


def character(key, name, owner=None):
    return Character(key, name, "lazuur", owner, None, None)


def seen(npc, name):
    return Sighting(npc.id, {str(HERE): name})


ASH, LICH = character("ash", "Ash", ANA), character("lich", "Lich")
WOUNDED = say(named(LICH), " is ", secret(LICH, "at 3/14", "Hurt"))


def scope_of(member, *records):
    scope = Scope(Call(1, 1, "guild", HERE, member, 0, manages=member == GM), Snapshot(1), None, Script(), 0)
    for record in (ASH, LICH, *records):
        scope.records.put(record)
    return scope


def entry(audience, *, channel=HERE, member=ANA, rank=Rank.PLAYER, summary=""):
    return Entry(1, 0, 1, 0, member, channel, audience, False, summary, Details(rank=rank))


def told(scope, text, *, private=False):
    reply = Reply(lines(text), private=private)
    disclose(scope, reply)
    return words(reply.body[0].text)


@pytest.mark.parametrize(
    ("member", "private", "asked", "text", "audience", "met"),
    [
        (GM, False, None, "Lich is Hurt", "public", True),
        (GM, True, None, "Lich is at 3/14", "npc", False),
        (GM, False, "npc", "Lich is at 3/14", "npc", False),
        (GM, False, "private", "Lich is at 3/14", "private", False),
        (GM, True, "secret", "Lich is Hurt", "secret", False),
        (GM, True, "gm", "Lich is Hurt", "gm", False),
        (GM, False, "gm", "Lich is Hurt", "gm", False),
        (ANA, False, None, "Someone is Hurt", "public", False),
        (ANA, True, None, "Someone is Hurt", "private", False),
    ],
)
def test_an_npcs_numbers_show_only_where_no_player_can_come_to_read_them(member, private, asked, text, audience, met):
    scope = scope_of(member)
    scope.entry.visibility = asked
    assert told(scope, WOUNDED, private=private) == text
    assert scope.entry.visibility == audience
    assert (scope.records.get(Sighting, LICH.id) is not None) is met


@pytest.mark.parametrize(
    ("text", "audience"), [(named(ASH), "private"), (named(LICH), "npc"), (secret(LICH, "3"), "npc")]
)
def test_a_gms_private_entry_is_for_gms_alone_only_if_it_tells_of_an_npc(text, audience):
    scope = scope_of(GM)
    told(scope, text, private=True)
    assert scope.entry.visibility == audience


def test_buttons_menus_and_the_summary_keep_the_same_secrets_as_the_body():
    menu = Menu(WOUNDED, "menu", (Choice(WOUNDED, "one", WOUNDED),))
    reply = Reply(lines("Done"), [Button(WOUNDED, "button")], summary=WOUNDED, menus=[menu])
    disclose(scope_of(ANA), reply)
    choice = reply.menus[0].choices[0]
    texts = [reply.buttons[0].label, reply.menus[0].placeholder, choice.label, choice.about, reply.summary]
    assert [words(text) for text in texts] == ["Someone is Hurt"] * 5


def test_what_is_to_be_shared_holds_only_what_the_players_know_even_for_a_gm():
    assert words(visibility.for_players(scope_of(GM), lines(WOUNDED))[0].text) == "Someone is Hurt"


def test_a_name_that_has_been_shown_is_repeated_as_it_was_and_introduces_nobody():
    reply = Reply(summary=named(LICH))
    disclose(scope_of(GM), reply)
    repeating = scope_of(ANA)
    assert told(repeating, reply.summary) == "Lich"
    assert visibility.called(repeating, LICH) == "Someone"


def test_a_reply_names_its_characters_and_members_so_that_erasure_can_find_it():
    reply = Reply(lines(say(named(ASH), mention(BEN), Reference("role", 99))))
    assert disclose(scope_of(ANA), reply) == [named(ASH), mention(BEN)]


def test_of_two_namesakes_a_reply_marks_only_the_npc():
    namesake = character("other", "Lich", BEN)
    assert told(scope_of(GM, namesake), say(named(LICH), " hits ", named(namesake))) == "Lich (NPC) hits Lich"


@pytest.mark.parametrize(
    ("typed", "split"), [("Lich (npc)", ("Lich", " (NPC)")), ("Al (Player)", ("Al", " (player)")), ("Al", ("Al", ""))]
)
def test_a_mark_is_told_from_its_name(typed, split):
    assert visibility.without_mark(typed) == split


@pytest.mark.parametrize("step", [1, -1])
def test_a_name_that_two_npcs_appeared_under_means_the_one_that_still_has_it(step):
    renamed = character("renamed", "Duke")
    sightings = [seen(LICH, "Lich"), seen(renamed, "Lich")][::step]
    assert visibility.known(scope_of(ANA, renamed, *sightings)) == {"ash": ASH, "lich": LICH}


def test_a_renamed_npc_is_known_only_by_the_name_that_was_seen():
    assert visibility.known(scope_of(ANA, seen(LICH, "Beggar"))) == {"ash": ASH, "beggar": LICH}


def test_an_npc_that_was_deleted_or_given_away_is_no_longer_known_as_one():
    scope = scope_of(ANA, seen(character("gone", "Wolf"), "Wolf"), seen(ASH, "Ash"))
    assert visibility.known(scope) == {"ash": ASH}


@pytest.mark.parametrize(("roller", "text", "public"), [(LICH, "2 5", False), (LICH, "", True), (ASH, "2 5", True)])
def test_only_dice_that_are_hidden_stay_out_of_public_statistics(roller, text, public):
    scope = scope_of(GM)
    shown = told(scope, say("Rolled ", visibility.secret_dice(scope, roller, text)))
    assert visibility.dice_are_public(scope) is public
    assert ("2 5" in shown) is (roller is ASH)


@pytest.mark.parametrize(
    ("earlier", "public"),
    [
        (entry("public"), True),
        (entry("public", channel=None), True),
        (entry("public", channel=ELSEWHERE), False),
        *((entry(audience), False) for audience in ("secret", "gm", "private", "npc")),
    ],
)
def test_only_an_entry_that_was_public_here_may_be_retold_in_public(earlier, public):
    assert visibility.was_public_here(scope_of(GM), earlier) is public
    assert visibility.keep_audience(scope_of(GM), earlier) is not public


@pytest.mark.parametrize(
    ("audience", "kept"), [("npc", ("npc", HERE)), ("private", (None, HERE)), ("public", ("public", ELSEWHERE))]
)
def test_retelling_an_entry_from_elsewhere_gives_it_no_new_readers(audience, kept):
    scope = scope_of(GM)
    assert visibility.keep_audience(scope, entry(audience, channel=ELSEWHERE))
    assert (scope.entry.visibility, scope.entry.channel) == kept


@pytest.mark.parametrize(
    ("earlier", "readers"),
    [(entry("public"), {GM, ANA, BEN}), (entry("private"), {GM, ANA}), (entry("private", rank=Rank.GM), {GM})],
)
def test_private_pages_are_for_gms_and_an_author_who_saw_them_as_a_player(earlier, readers):
    assert {member for member in (GM, ANA, BEN) if visibility.may_reread(scope_of(member), earlier)} == readers


@pytest.mark.parametrize(
    ("reader", "author", "text"),
    [
        (GM, BEN, "Lich hits Ash; Lich falls"),
        (BEN, BEN, "Lich hits Ash; Lich falls"),
        (ANA, BEN, "Someone hits Ash"),
        (BEN, GM, "A change to your character"),
    ],
)
def test_of_an_entry_from_elsewhere_a_player_reads_only_their_own_part(reader, author, text):
    lich = Name(LICH.id, LICH.name, None, disclosed=True)
    summary = joined([say(lich, " hits ", named(ASH)), say(lich, " falls")], LIST)
    scope, earlier = scope_of(reader), entry("public", channel=ELSEWHERE, member=author, summary=summary)
    assert told(scope, visibility.summary_seen(scope, earlier)) == text


async def test_a_change_to_a_players_character_opens_that_entry_to_them_and_no_other(group, ana):
    await ana("/character create Ash stats:body 4")
    backstage = group.person("gm", channel="backstage")
    await backstage("/damage stun 2 target:Ash")
    await backstage("/roll 3d # poison character:Ash")
    (await ana("/history")).has("Ash takes 2 Stun").lacks("poison")
    (await ana("/history character:Ash")).has("Ash takes 2 Stun").lacks("poison")


def test_repeating_an_npcs_old_name_does_not_introduce_its_new_one():
    scope = scope_of(GM, seen(LICH, "Beggar"))
    assert told(scope, Name(LICH.id, "Beggar", None, disclosed=True)) == "Beggar"
    assert scope.records.get(Sighting, LICH.id) == seen(LICH, "Beggar")


def test_what_appeared_in_no_one_channel_is_known_in_a_thread_too():
    scope = scope_of(ANA, Sighting(LICH.id, {"": "Lich"}))
    scope.call.parent = ELSEWHERE
    assert visibility.called(scope, LICH) == "Lich"
    assert visibility.was_public_here(scope, entry("public", channel=None))
