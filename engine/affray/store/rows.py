"""Records and campaigns as rows. A damaged row spoils only itself."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from affray.names import loose
from affray.store.campaigns import Campaign, Member
from affray.store.records import Record

T = TypeVar("T")

ADD_FIGHT = "INSERT INTO affray_fights VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
ADD_CAMPAIGN = "INSERT INTO affray_campaigns VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
SELECT_FIGHTS = """
    SELECT id, campaign, stamp, touched, record, (SELECT MAX(seq) FROM affray_entries WHERE fight = id)
    FROM affray_fights"""
SELECT_CAMPAIGNS = "SELECT id, name, stamp, record FROM affray_campaigns"
SELECT_ENTRIES = "SELECT line FROM affray_entries WHERE fight = ? AND seq BETWEEN ? AND ? ORDER BY seq"

encode = msgspec.json.Encoder().encode


def decoded(cell: Any, kind: type[T]) -> T | None:
    """None if it is damaged."""
    try:
        return msgspec.json.decode(cell, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError, TypeError):
        return None


def as_bytes(cell: Any) -> bytes:
    """SQLite lets a value of any type into any column."""
    return cell if isinstance(cell, bytes) else str(cell).encode()


def record_row(record: Record) -> tuple[Any, ...]:
    return record.id, record.campaign, record.source, record.stamp, record.touched, encode(record)


def read_record(row: Sequence[Any]) -> Record:
    """Little is lost with a record, since the log has the rest."""
    id, campaign, stamp, touched, cell, last = row
    found = decoded(cell, Record) or Record(campaign=campaign, title="Untitled fight", touched=touched)
    return replace(found, id=id, campaign=campaign, stamp=stamp, seq=max(found.seq, last or 1))


def campaign_row(campaign: Campaign, party: Sequence[Member] = ()) -> tuple[Any, ...]:
    record = encode(replace(campaign, damaged=False))
    return campaign.id, loose(campaign.name) or None, campaign.stamp, record, encode(party)


def read_campaign(row: Sequence[Any]) -> Campaign:
    id, name, stamp, cell = row
    return replace(decoded(cell, Campaign) or Campaign(name=name or "", damaged=True), id=id, stamp=stamp)
