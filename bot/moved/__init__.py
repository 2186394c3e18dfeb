"""Keeps released names working at their old paths, for other programs.

It only supplies what is missing: a module that is gone, or a name that has left its module or
class where a plain alias cannot reach it. It never wraps or replaces live code. `names.py` says
where each name went, and a forwarder is imported only when someone asks for it.
"""

import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from inspect import isfunction, signature
from types import ModuleType
from typing import Any

from bot.moved.names import GONE, LEFT

_Home = tuple[str, str]
"""A module, and a name in it."""
_RELEASED_ARGUMENTS = ("bot.chat.released", "released_arguments")


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def _entries(moves: dict[str, str]) -> Iterator[tuple[str, _Home]]:
    for module, names in moves.items():
        for entry in names.split():
            old, _, new = entry.partition("=")
            yield old, (f"bot.{module}", new or old)


def _fetch(home: _Home) -> Any:
    module, name = home
    return getattr(import_module(module), name)


class _Member:
    """Stands in a class for a method or property that has left it."""

    def __init__(self, home: _Home) -> None:
        self._home = home

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return _fetch(self._home).__get__(instance, owner)


def _add_old_names(module: ModuleType, path: str) -> None:
    homes = dict(_entries(GONE.get(path) or LEFT.get(path, {})))
    for old in [old for old in homes if "." in old]:
        owner, name = old.split(".")
        member, kind = _Member(homes.pop(old)), getattr(module, owner)
        if name not in vars(kind):
            setattr(kind, name, member)

    def look_up(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        found = _fetch(homes[name])
        takes = (
            signature(found).parameters if path.startswith("cogs.") and isfunction(found) else ()
        )
        return _fetch(_RELEASED_ARGUMENTS)(found) if {"request", "services"} & {*takes} else found

    vars(module)["__getattr__"] = look_up
    if path in GONE:
        vars(module).update(__all__=list(homes), __dir__=homes.keys)


class _Loader:
    """Loads a module as usual, if it still exists, and then gives it its old names."""

    def __init__(self, path: str, usual: Any = None) -> None:
        self._path = path
        self._usual = usual

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes a plain one."""

    def exec_module(self, module: ModuleType) -> None:
        if self._usual:
            self._usual.exec_module(module)
        _add_old_names(module, self._path)


class _Finder:
    def find_spec(
        self, name: str, folders: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, path = name.partition(".")
        if package != "bot" or not (path in GONE or path in LEFT):
            return None
        spec = PathFinder.find_spec(name, folders, target) or ModuleSpec(name, None)
        spec.loader = _Loader(path, spec.loader)  # type: ignore[assignment]
        return spec
