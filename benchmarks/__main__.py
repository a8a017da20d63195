"""Runs the benchmarks, and prints their figures as a Markdown table."""

import argparse
import sys
from importlib import import_module

from affray.server.process import allow_many_sockets
from benchmarks.measuring import FULL, QUICK, Unavailable
from benchmarks.peers import NODE_PEERS, PYTHON_PEERS
from benchmarks.report import HEADING, hardware

# Each is a module with `rows(effort)`, whose docstring gives its method.
USUAL = ("replay", "commits", "attack", "packs", "watchers", "tables", "postgres", "growth", "analysis")
# The faults take longer than all the rest, so they run only when named.
NAMES = (*USUAL, "faults")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these: {', '.join(NAMES)}")
    parser.add_argument(
        "--quick", action="store_true", help="one round of a tenth of the work: rough figures"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in NAMES]:
        parser.error(f"there is no benchmark called {unknown[0]!r}; choose from {', '.join(NAMES)}")
    effort = QUICK if arguments.quick else FULL
    allow_many_sockets()
    rounds = (
        "One quick round." if arguments.quick else f"Medians of {effort.rounds} rounds, with their range."
    )
    print(
        hardware(),
        f"Peers: {', '.join(PYTHON_PEERS + NODE_PEERS)}.",
        rounds,
        "",
        HEADING,
        sep="\n",
        flush=True,
    )
    skipped = []
    for name in arguments.names or USUAL:
        try:
            for row in import_module(f"benchmarks.{name}").rows(effort):
                print(row, flush=True)
        except Unavailable as reason:
            skipped.append(f"\nNot measured, {name}: {reason}")
    sys.exit("".join(skipped) or None)


if __name__ == "__main__":
    main()
