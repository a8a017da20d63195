"""Bounds on one server, each set well above a real table. Those on one fight are in `affray.limits`."""

from msgspec import Struct

KIB = 2**10
MIB = 2**20


class Limits(Struct, frozen=True, kw_only=True):
    connections: int = 20_000
    # The Keeper is let in past this one.
    connections_per_fight: int = 12_000
    hello_seconds: float = 10
    # A client that stays silent from one ping to the next is dropped.
    ping_seconds: float = 20
    # What a client may send of pings and pongs in that time.
    pings: int = 1000
    frame_bytes: int = 64 * KIB
    # A longer frame from a player or a watcher is refused unread.
    table_command_bytes: int = 4 * KIB
    # Only an import or a pack may fill a Keeper's frame.
    keeper_frame_bytes: int = 8 * MIB
    command_bytes: int = MIB
    # A client may spend two seconds' worth at once.
    messages_a_second: int = 100
    keeper_messages_a_second: int = 2000
    unsent_bytes: int = 4 * MIB
    # What the rules may spend on one command before they are stopped.
    rule_seconds: float = 3
    # The processor time that Affray's own rules may, since every other table waits meanwhile.
    busy_ms: int = 600
    idle_seconds: float = 120
    log_bytes: int = 512 * MIB
    fights_per_keeper: int = 1000
    roster_bytes: int = 512 * KIB
    # Processes for simulations and what-ifs, and as many again for odds, recaps and imports.
    workers: int = 2
    jobs_per_client: int = 4
    job_seconds: float = 60
    simulation_runs: int = 10_000
