"""The peer: a bot written the usual way, with d20 and one ORM transaction a command, and just as durable."""

import asyncio
import os

import d20
import discord
from discord import app_commands
from sqlalchemy import event, select
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    pass


class Hero(Base):
    __tablename__ = "hero"
    server: Mapped[int] = mapped_column(primary_key=True)
    member: Mapped[int] = mapped_column(primary_key=True)
    stun: Mapped[int] = mapped_column(default=0)


class Line(Base):
    __tablename__ = "line"
    id: Mapped[int] = mapped_column(primary_key=True)
    server: Mapped[int] = mapped_column(index=True)
    text: Mapped[str]


engine = create_async_engine(os.environ["DATABASE_URL"].replace("sqlite:", "sqlite+aiosqlite:"))
sessions = async_sessionmaker(engine, expire_on_commit=False)
writing = asyncio.Lock()
client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
character, damage, heal = (app_commands.Group(name=name, description=name) for name in ("character", "damage", "heal"))


@event.listens_for(engine.sync_engine, "connect")
def make_durable(connection, _):
    for pragma in ("journal_mode=WAL", "synchronous=FULL"):
        connection.execute(f"PRAGMA {pragma}")


def hero_of(interaction):
    return select(Hero).filter_by(server=interaction.guild_id, member=interaction.user.id)


async def write(interaction, change):
    async with writing, sessions.begin() as session:
        text = change(session, await session.scalar(hero_of(interaction)))
        session.add(Line(server=interaction.guild_id, text=text))
    await interaction.response.send_message(text)


def mark(hero, boxes):
    hero.stun = max(0, hero.stun + boxes)
    return f"Stun {hero.stun}/12"


@tree.command()
async def roll(interaction: discord.Interaction, dice: str):
    await write(interaction, lambda *_: str(d20.roll("5d6")))


@tree.command()
async def wounds(interaction: discord.Interaction):
    async with sessions() as session:
        hero = await session.scalar(hero_of(interaction))
    await interaction.response.send_message(f"Stun {hero.stun}/12", ephemeral=True)


@character.command()
async def create(interaction: discord.Interaction, name: str, stats: str):
    await write(
        interaction,
        lambda session, _: session.add(Hero(server=interaction.guild_id, member=interaction.user.id)) or name,
    )


@damage.command(name="stun")
async def damage_stun(interaction: discord.Interaction, amount: str):
    await write(interaction, lambda _, hero: mark(hero, int(amount)))


@heal.command(name="stun")
async def heal_stun(interaction: discord.Interaction, amount: str):
    await write(interaction, lambda _, hero: mark(hero, -int(amount)))


@client.event
async def setup_hook():
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)


def main():
    for group in (character, damage, heal):
        tree.add_command(group)
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
