"""Has the rules sum up what would be many lines. They get only one audience's events, so nothing can leak."""

import logging
from contextlib import nullcontext
from typing import Any

import msgspec

from affray.declarations.panels import Digest
from affray.errors import PLUGIN_ERRORS
from affray.plugin_system.catalog import Catalog
from affray.resolve.steps import blaming_rules

log = logging.getLogger("affray.server")


def digests_of(events: list[dict[str, Any]], catalog: Catalog) -> list[Digest]:
    """If a rule fails at it, the story is told in full."""
    digests: list[Digest] = []
    for rule in catalog.rules.values():
        if rule.digests:
            # A time limit costs more than most digests do.
            guard = blaming_rules(catalog) if rule.name in catalog.strangers else nullcontext()
            try:
                with guard:
                    if made := [*rule.digests(events)]:
                        digests += msgspec.convert(msgspec.to_builtins(made), list[Digest])
            except PLUGIN_ERRORS as error:
                log.warning("no digest: %s", error)
    return digests
