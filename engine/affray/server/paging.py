"""The story and exports, in pages that fit any client's frames."""

from collections.abc import Iterable

from msgspec import UNSET

from affray.errors import Invalid
from affray.log.files import export_lines
from affray.log.history import History
from affray.server.feed import Feed
from affray.server.messages import encode
from affray.server.replies import ExportPage, StoryEntry, StoryPage

_PAGE_BYTES = 2**18
_STORY_ENTRIES = 200


def story_page(feed: Feed, keeper: bool, before: int | None, limit: int) -> StoryPage:
    history = feed.history
    seq = history.seq if before is None else min(before - 1, history.seq)
    entries: list[StoryEntry] = []
    size = 0
    while seq > 0 and len(entries) < min(limit, _STORY_ENTRIES) and size < _PAGE_BYTES:
        entries.append(feed.told(history.entry(seq), keeper))
        size += len(encode(entries[-1]))
        seq -= 1
    return StoryPage(entries[::-1], more=seq > 0)


def read_cursor(start: str | int | None, history: History) -> tuple[int, int]:
    """The seq that an export ends at, which its first page fixes, and how far it has got."""
    end, offset = map(int, start.split(":")) if isinstance(start, str) else (history.seq, 0)
    if not 1 <= end <= history.seq:
        raise Invalid("the fight no longer has the entries of this export; start it again")
    return end, offset


def log_page(history: History, end: int, offset: int) -> ExportPage:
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
    return ExportPage(page.decode(), f"{end}:{offset}" if offset < end else UNSET)


def text_page(text: str, end: int, offset: int) -> ExportPage:
    # A character is up to four bytes.
    stop = offset + _PAGE_BYTES // 2
    return ExportPage(text[offset:stop], f"{end}:{stop}" if stop < len(text) else UNSET)
