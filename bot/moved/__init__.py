"""Keeps the names of release 1.0.0 working at their old paths, for other programs.

Nothing in the project uses them. `names.py` says where each one went, and is the file to add to
when a released name moves. A forwarder is imported only when someone asks for it.
"""

import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from bot.moved.names import BORROWED, GONE, LEFT, TOOK_ASK_OR_DESK

_Home = tuple[str, str]
"""A module, and a name in it."""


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


def _as_released(found: Any) -> Any:
    return _fetch(("bot.moved.arguments", "accepting_ask_or_desk"))(found)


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
        if path.startswith("cogs.") and not name.isupper():
            found = vars(module)[name] = _as_released(found)
        return found

    vars(module)["__getattr__"] = look_up
    if path in GONE:
        vars(module).update(__all__=list(homes), __dir__=homes.keys)
    for name in BORROWED.get(path, "").split():
        vars(module).pop(name, None)
    for name in vars(module).keys() & TOOK_ASK_OR_DESK.get(path, "").split():
        setattr(module, name, _as_released(vars(module)[name]))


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
        if package != "bot" or not (path in GONE or path in LEFT or path in TOOK_ASK_OR_DESK):
            return None
        spec = PathFinder.find_spec(name, folders, target) or ModuleSpec(name, None)
        spec.loader = _Loader(path, spec.loader)  # type: ignore[assignment]
        return spec
