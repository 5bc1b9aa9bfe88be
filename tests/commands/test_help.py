from bot.catalogue import commands


async def test_the_first_page_gets_a_newcomer_rolling(ana):
    said = (await ana("/help")).has("Lazuur", "/roll 5d")
    assert (said.private, said.buttons) == (True, ["Create a character"])
    for example in said.markdown.split("`")[1::2]:
        if example.startswith(("/roll ", "/character create ", "/damage ")):
            await ana(example)


async def test_every_command_is_a_topic(ana):
    for name, command in commands().items():
        (await ana(f"/help topic:/{name}")).has(command.usage, command.description)
    (await ana("/help topic:dice")).has("4d6kh3")
    (await ana.refused("/help topic:damge")).has("damage")
    assert "damage stun" in await ana.suggest("/help topic:dam")
