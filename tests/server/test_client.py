"""The Python client, against servers that are not Affray's."""

import asyncio
from http import HTTPStatus

import pytest
from websockets.asyncio.server import serve

from affray.errors import Invalid
from affray.server.messages import Reply, Seats, encode
from affray_clients.client import Client


def link_to(server):
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/f/0123456789ab#token"


async def test_a_link_to_another_site_says_so():
    def not_found(socket, _):
        return socket.respond(HTTPStatus.NOT_FOUND, "")

    async with serve(None, "127.0.0.1", 0, process_request=not_found) as server:
        with pytest.raises(Invalid, match=r"not to an Affray fight \(HTTP 404\)"):
            await Client(link_to(server)).__aenter__()


async def test_it_comes_back_after_a_hang_up_in_the_middle_of_a_long_frame():
    visits, sending = [], asyncio.Event()

    async def converse(socket):
        visits.append(await socket.recv())
        await socket.send(encode(Seats([])), text=True)
        if len(visits) == 1:
            await sending.wait()
            socket.transport.write_eof()
        else:
            await socket.send(encode(Reply((await socket.recv()).split('"')[7], "whole")), text=True)
        await socket.wait_closed()

    async with (
        serve(converse, "127.0.0.1", 0, max_size=None) as server,
        Client(link_to(server), patience=60) as client,
    ):
        sending.set()
        assert await asyncio.wait_for(client.ask("import", text="x" * 2**24), 60) == "whole"
