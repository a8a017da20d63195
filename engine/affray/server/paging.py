"""The story and exports, in pages that fit any client's frames."""

from collections.abc import Iterable
from typing import Any

import msgspec

from affray.errors import Invalid
from affray.log.files import export_lines
from affray.log.history import History
from affray.server.feed import Feed
from affray.server.messages import encode

_PAGE_BYTES = 2**18
_STORY_ENTRIES = 200


def story_page(feed: Feed, keeper: bool, before: int | None, limit: int) -> dict[str, Any]:
    history = feed.history
    seq = history.seq if before is None else min(before - 1, history.seq)
    entries: list[msgspec.Raw] = []
    size = 0
    while seq > 0 and len(entries) < min(limit, _STORY_ENTRIES) and size < _PAGE_BYTES:
        entry = history.entry(seq)
        events = entry.shown(keeper=True) if keeper else feed.past.events(entry)
        told = {"seq": seq, "events": events, "struck": seq in history.struck}
        entries.append(msgspec.Raw(encode(told)))
        size += len(entries[-1])
        seq -= 1
    return {"entries": entries[::-1], "more": seq > 0}


def read_cursor(start: str | int | None, history: History) -> tuple[int, int]:
    """The seq that an export ends at, which its first page fixes, and how far it has got."""
    end, offset = map(int, start.split(":")) if isinstance(start, str) else (history.seq, 0)
    if not 1 <= end <= history.seq:
        raise Invalid("the fight no longer has the entries of this export; start it again")
    return end, offset


def log_page(history: History, end: int, offset: int) -> dict[str, Any]:
    lines: Iterable[bytes]
    if offset:
        lines = (history.lines[index] + b"\n" for index in range(offset, end))
    else:
        lines = export_lines(history.lines[:end])
    page = bytearray()
    for line in lines:
        page += line
        offset += 1
        if len(page) >= _PAGE_BYTES:
            break
    return {"text": page.decode()} | ({"next": f"{end}:{offset}"} if offset < end else {})


def text_page(text: str, end: int, offset: int) -> dict[str, Any]:
    # A character is up to four bytes.
    stop = offset + _PAGE_BYTES // 2
    return {"text": text[offset:stop]} | ({"next": f"{end}:{stop}"} if stop < len(text) else {})
