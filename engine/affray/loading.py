"""Finds rules: those behind entry points, and those in a file."""

import importlib.util
import sys
import traceback
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from affray.builtin import manifest as builtin
from affray.declarations.manifest import Plugin
from affray.errors import PLUGIN_ERRORS, Invalid, Problem
from affray.model.state import ENGINE
from affray.plugin_system.catalog import Catalog, manifest_of

ENTRY_POINT_GROUP = "affray.rules"
_FILE_RULES = "affray_file_"


@cache
def installed() -> Catalog:
    """Every rule behind an entry point. One that does not load spoils only the fights that name it."""
    plugins: dict[str, Plugin] = {}
    broken = {}
    for point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            plugin = point.load()
            if (name := manifest_of(plugin).name) != point.name:
                raise Invalid(f"its entry point is {point.name} but its name is {name}")
            if plugins.setdefault(name, plugin) is not plugin or name == ENGINE:
                raise Invalid(f"{point.value} claims a name that is taken")
        except PLUGIN_ERRORS as error:
            broken[point.name] = _worded(error)
    return Catalog([builtin, *(each for name, each in plugins.items() if name not in broken)], broken)


def load_file(path: Path) -> ModuleType:
    """Load a one-file rule. Only a command line may lead here: no fight, log or client names code."""
    spec = importlib.util.spec_from_file_location(_FILE_RULES + path.stem.replace(".", "_"), path)
    if not spec or not spec.loader or not path.is_file():
        raise Invalid(f"{path}: no such Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        manifest_of(module)
    except PLUGIN_ERRORS as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [f", line {line}" for frame, line in frames if frame.f_globals is vars(module)]
        raise Invalid(f"{path}{''.join(lines[-1:])}: {_worded(error)}") from error
    return module


def _worded(error: BaseException) -> str:
    return str(error) if isinstance(error, Problem) else f"{type(error).__name__}: {error}"
