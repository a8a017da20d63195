"""`affray send`."""

import asyncio
import uuid
from typing import Annotated, Any

import typer

from affray.errors import Invalid, located
from affray.fight_file.syntax import parse_typed
from affray_clients.cli.options import AsJson
from affray_clients.cli.output import complain, one_line, say, say_json, say_story
from affray_clients.cli.remote import PATIENCE, LinkText, connected
from affray_clients.client import Unreachable


def send(
    link: LinkText,
    command: Annotated[str, typer.Argument(metavar="JSON", help='A command, such as {"do": "next"}.')],
    seat: Annotated[
        str | None, typer.Option(metavar="NAME", help="With the players' link, claim this seat first.")
    ] = None,
    id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Sent again with this id, it acts only once.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Send one command to a live fight, and tell what came of it."""
    with located("the command"):
        if not command.lstrip().startswith("{"):
            raise Invalid("""write it as JSON in single quotes, such as '{"do": "next"}'""")
        step = parse_typed(command)
    seq, events, question = asyncio.run(_send(link, seat, step, id or str(uuid.uuid4())))
    if as_json:
        say_json({"seq": seq, "events": events, **({"question": question} if question else {})})
        return
    say_story(events)
    if "text" in question:
        choices = [each["value"] for each in question["choices"]] or ["what the dice show", "rest"]
        say(one_line(f"Question {question['id']}: {question['text']} Answer: {', '.join(choices)}."))
    say(f"Stored as entry {seq}.", dim=True)


async def _send(
    link: str, seat: str | None, step: dict[str, Any], id: str
) -> tuple[int, list[dict[str, Any]], dict[str, Any]]:
    async with connected(link, seat, PATIENCE) as client:
        if seat:
            # Told at once: it is the only way back to the seat, even if the command is refused.
            complain(f"the seat is yours; from now on, use this link: {client.link}")
        try:
            seq = await client.send(step, id=id)
            story = await client.ask("story", before=seq + 1, limit=1)
        except Unreachable as problem:
            raise Invalid(f"{problem}; the command may be stored, so send it again with --id {id}") from None
        events = [event for entry in story["entries"] if entry["seq"] == seq for event in entry["events"]]
        return seq, events, client.state.get("question", {})
