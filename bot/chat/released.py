"""Release 1.0.0 gave handlers an `ask` and cogs a `desk`, and other programs may still do so."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

RENAMED = {"ask": "request", "desk": "services"}


def released_arguments(function: F) -> F:
    """Lets `function` take an `ask` for its `request`, or a `desk` for its `services`."""

    def call(*args: Any, **kwargs: Any) -> Any:
        named = {RENAMED.get(name, name): _present(value) for name, value in kwargs.items()}
        return function(*map(_present, args), **named)

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    return cast(F, wraps(function)(call_async if inspect.iscoroutinefunction(function) else call))


def _present(argument: Any) -> Any:
    """An `Ask` gives way to its request. A `Desk` is a `Services` already."""
    return getattr(argument, "as_request", argument)
