"""Runs a bot's `main` with discord.py pointed at the stand-in: `redirected.py PORT MODULE ARGUMENTS...`."""

import sys
from importlib import import_module

import discord.gateway
import discord.http
import yarl

if __name__ == "__main__":
    _, port, *sys.argv = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    import_module(sys.argv[0]).main()
