"""Hands a catalog to another process as this one loaded it, whatever has become of its files since."""

import importlib.abc
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path

from msgspec import Struct

from affray.rules.catalog import Catalog


class _Source(Struct, frozen=True):
    module: str
    file: str
    code: bytes


class Frozen(Struct, frozen=True):
    """It unpickles as the catalog."""

    modules: tuple[str, ...]
    broken: tuple[tuple[str, str], ...]
    sources: tuple[_Source, ...]
    tables: tuple[tuple[str, str], ...]

    def __reduce__(self) -> tuple[object, ...]:
        return _thawed, (self.modules, self.broken, self.sources, self.tables)


@cache
def frozen(catalog: Catalog) -> Frozen:
    modules = tuple(module.__name__ for module in catalog.modules.values())
    packages = {catalog.modules[name].__name__.partition(".")[0] for name in catalog.strangers}
    return Frozen(modules, tuple(catalog.broken.items()), tuple(_sources(packages)), tuple(_tables(catalog)))


def _sources(packages: set[str]) -> Iterator[_Source]:
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in packages and (file := getattr(module, "__file__", None) or "").endswith(
            ".py"
        ):
            with suppress(OSError):
                yield _Source(name, file, Path(file).read_bytes())


def _tables(catalog: Catalog) -> Iterator[tuple[str, str]]:
    for name, table in catalog.tables.items():
        # One that cannot be read spoils only the fights that use it.
        with suppress(OSError, UnicodeError):
            yield name, table.text


@cache
def _thawed(
    modules: tuple[str, ...],
    broken: tuple[tuple[str, str], ...],
    sources: tuple[_Source, ...],
    tables: tuple[tuple[str, str], ...],
) -> Catalog:
    sys.meta_path.insert(0, _Importer(sources))
    catalog = Catalog(map(import_module, modules), dict(broken))
    for name, text in tables:
        catalog.tables[name].text = text
    return catalog


class _Importer(importlib.abc.SourceLoader):
    def __init__(self, sources: tuple[_Source, ...]) -> None:
        self._files = {each.module: each.file for each in sources}
        self._code = {each.file: each.code for each in sources}

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        if fullname not in self._files:
            return None
        return importlib.util.spec_from_file_location(fullname, self._files[fullname], loader=self)

    def get_filename(self, fullname: str) -> str:
        return self._files[fullname]

    def get_data(self, path: str) -> bytes:
        return self._code[path]
