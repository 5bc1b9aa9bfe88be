from bot.catalogue import commands


def examples(said, *beginnings):
    return [example for example in said.markdown.split("`")[1::2] if example.startswith(beginnings)]


async def test_the_first_page_gets_a_newcomer_rolling(ana):
    said = (await ana("/help")).has("Lazuur", "/roll 5d", "operating system's randomness").lacks("/bestiary")
    assert (said.private, said.buttons) == (True, ["Create a character"])
    for example in examples(said, "/roll ", "/character create ", "/damage "):
        await ana(example)


async def test_a_gms_first_page_leads_to_a_fight(gm, ana):
    said = (await gm("/help")).has("A first fight", "press Join", "biased bytes discarded")
    create, keep, start, add = examples(said, "/character ", "/bestiary ", "/initiative ")
    await ana(create)
    await gm(keep)
    await gm("submit")
    await gm(start)
    await ana("[Join]")
    assert (await gm(add)).has("Wolf 3", "turn").menus


async def test_every_command_is_a_topic(ana):
    for name, command in commands().items():
        (await ana(f"/help topic:/{name}")).has(command.usage, command.description)
    (await ana("/help topic:dice")).has("4d6kh3")
    await ana.refused("/help topic:damge", "Did you mean damage")
    assert "damage stun" in await ana.suggest("/help topic:dam")


async def test_the_menu_turns_the_page_in_place(ana):
    for title in (await ana("/help")).menus["More help"]:
        said = (await ana(f"{{{title}}}")).has(title)
        assert said.reply.in_place
        assert said.private
    subjects = [label for menu, labels in said.menus.items() if menu != "More help" for label in labels]
    assert set(subjects) == {f"/{name.split()[0]}" for name in commands()}
    (await ana("{/undo}")).has(commands()["undo"].description)
