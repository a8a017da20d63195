"""Hands a catalog to another process as this one loaded it, whatever has become of its files since."""

import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from inspect import getmodule
from pathlib import Path
from types import CodeType, ModuleType

from msgspec import Struct

from affray.errors import PLUGIN_ERRORS
from affray.plugin_system.catalog import Catalog


class _Source(Struct, frozen=True):
    module: str
    file: str
    code: bytes


class Frozen(Struct, frozen=True):
    """It unpickles as the catalog."""

    # A module's name, or any other plugin pickled.
    plugins: tuple[str | bytes, ...]
    broken: tuple[tuple[str, str], ...]
    sources: tuple[_Source, ...]
    # A rule, the place of one of its tables, and that table's cells pickled.
    tables: tuple[tuple[str, int, bytes], ...]

    def __reduce__(self) -> tuple[object, ...]:
        return _thawed, (self.plugins, self.broken, self.sources, self.tables)


@cache
def frozen(catalog: Catalog) -> Frozen:
    plugins: list[str | bytes] = []
    broken = dict(catalog.broken)
    for name, plugin in catalog.plugins.items():
        try:
            plugins.append(plugin.__name__ if isinstance(plugin, ModuleType) else pickle.dumps(plugin))
        except PLUGIN_ERRORS as error:
            broken[name] = f"it cannot be pickled for a worker process: {error}"
    return Frozen(tuple(plugins), tuple(broken.items()), tuple(_sources(catalog)), tuple(_tables(catalog)))


def _sources(catalog: Catalog) -> Iterator[_Source]:
    homes = (getmodule(catalog.plugins[name]) for name in catalog.strangers)
    packages = {home.__name__.partition(".")[0] for home in homes if home}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None) if name.partition(".")[0] in packages else None
        if file and file.endswith(".py"):
            with suppress(OSError):
                yield _Source(name, file, Path(file).read_bytes())


def _tables(catalog: Catalog) -> Iterator[tuple[str, int, bytes]]:
    for name, rule in catalog.rules.items():
        for number, table in enumerate(rule.tables):
            # One that cannot be read spoils only the fights that use it.
            with suppress(*PLUGIN_ERRORS):
                yield name, number, pickle.dumps(table.cells)


@cache
def _thawed(
    plugins: tuple[str | bytes, ...],
    broken: tuple[tuple[str, str], ...],
    sources: tuple[_Source, ...],
    tables: tuple[tuple[str, int, bytes], ...],
) -> Catalog:
    sys.meta_path.insert(0, _Finder(sources))
    loaded = (import_module(each) if isinstance(each, str) else pickle.loads(each) for each in plugins)
    catalog = Catalog(loaded, dict(broken))
    for name, number, cells in tables:
        if name in catalog.rules:
            catalog.rules[name].tables[number].cells = pickle.loads(cells)
    return catalog


class _Finder:
    def __init__(self, sources: tuple[_Source, ...]) -> None:
        self._sources = {each.module: each for each in sources}

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        source = self._sources.get(fullname)
        return spec_from_file_location(fullname, source.file, loader=_Loader(source)) if source else None


class _Loader(SourceFileLoader):
    """Only the code is not from the disk, so that a package finds its other files as usual."""

    def __init__(self, source: _Source) -> None:
        super().__init__(source.module, source.file)
        self._code = source.code

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._code, self.path, "exec", dont_inherit=True)
