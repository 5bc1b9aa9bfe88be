"""A person at a Discord client, as the stand-in's interactions."""

from functools import lru_cache

from bot.commands.option_types import Attachment, Member, option_name
from bot.terminal.command_lines import find_command, id_of, read_options, split_options
from tests.support.standin import guild

MANAGE_SERVER = 1 << 5


class Seat:
    """`gm` has Manage Server. With `installed_by`, the bot is no member of the server, and that user has the app."""

    def __init__(self, discord, name, server=None, *, installed_by=None):
        self.discord, self.server = discord, server or discord.servers[0]
        user = {"id": str(id_of(name)), "username": name, "discriminator": "0", "avatar": None}
        permissions = str(MANAGE_SERVER * (name == "gm"))
        owners = {"1": str(id_of(installed_by))} if installed_by else {"0": str(self.server)}
        self._place = {
            "guild_id": str(self.server),
            "channel": guild(self.server)["channels"][0],
            "member": {"user": user, "roles": [], "flags": 0, "joined_at": None, "permissions": permissions},
            "authorizing_integration_owners": owners,
            "attachment_size_limit": 10 << 20,
        }

    async def __call__(self, line):
        return await (await self.send(line)).wait()

    async def send(self, line):
        return await self.discord.send({**self._place, "type": 2, "data": _command(line)})

    async def suggest(self, line):
        """Autocomplete for the line's last option."""
        command, text = find_command(line)
        options = [{"type": 3, "name": name, "value": value.strip()} for name, value in split_options(command, text)]
        options[-1]["focused"] = True
        return await self._answer(4, _nested(command, options))

    async def upload(self, line, content, name="upload.json"):
        url = f"http://127.0.0.1:{self.discord.port}/files/upload"
        self.discord.uploads["upload"] = content
        data = _nested(find_command(line)[0], [{"type": Attachment.type.value, "name": "file", "value": "7"}])
        file = {"id": "7", "filename": name, "size": len(content), "url": url, "proxy_url": url}
        return await self._answer(2, data | {"resolved": {"attachments": {"7": file}}})

    async def press(self, exchange, label):
        message = exchange.messages[-1]
        button = next(control for control in _controls(message) if control.get("label", "").startswith(label))
        return await self._answer(3, {"custom_id": button["custom_id"], "component_type": 2}, message=message)

    async def choose(self, exchange, *labels):
        """From the menu that offers the first of these."""
        message = exchange.messages[-1]
        for menu in _controls(message):
            values = {option["label"]: option["value"] for option in menu.get("options", ())}
            if labels[0] in values:
                chosen = [values[label] for label in labels]
                data = {"custom_id": menu["custom_id"], "component_type": 3, "values": chosen}
                return await self._answer(3, data, message=message)
        raise AssertionError(f"no menu offers {labels[0]}")

    async def _answer(self, kind, data, **more):
        exchange = await self.discord.send({**self._place, "type": kind, "data": data, **more})
        return await exchange.wait()

    async def submit(self, exchange, *values):
        fields = [row["component"] for row in exchange.data["components"]]
        values += tuple(field.get("value", "") for field in fields[len(values) :])
        filled = [
            {"type": 18, "component": field | {"value": value}} for field, value in zip(fields, values, strict=True)
        ]
        data = {"custom_id": exchange.data["custom_id"], "components": filled}
        return await self._answer(5, data)


def _controls(message):
    return [control for row in message["components"] for control in row["components"]]


@lru_cache(maxsize=256)
def _command(line):
    command, text = find_command(line)
    options, resolved = [], {"users": {}, "roles": {}}
    for name, value in read_options(command, text).items():
        option = command.verb.options[name]
        if isinstance(option, Member):
            about = {"id": str(value), "name": "someone", "username": "someone", "discriminator": "0", "avatar": None}
            resolved[f"{option.type.name}s"][str(value)] = about
        sent = str(value) if isinstance(option, Member) else value
        options.append({"type": option.type.value, "name": option_name(name), "value": sent})
    return _nested(command, options) | {"resolved": resolved}


def _nested(command, options):
    name, _, subcommand = command.name.partition(" ")
    options = [{"type": 1, "name": subcommand, "options": options}] if subcommand else options
    return {"id": "2", "type": 1, "name": name, "options": options}
