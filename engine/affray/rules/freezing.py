"""Hands a catalog to another process as this one loaded it, whatever has become of its files since."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType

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
    sys.meta_path.insert(0, _Finder(sources))
    catalog = Catalog(map(import_module, modules), dict(broken))
    for name, text in tables:
        catalog.tables[name].text = text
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
