"""Handlers and cogs took an `ask` or a `desk`, where they now take a `request` or `services`."""

import inspect
from functools import wraps
from typing import Any

_RELEASED = {"request": "ask", "services": "desk"}


def accepting_ask_or_desk(callee: Any) -> Any:
    """The same function or class, taking the released argument as well as the present one."""
    if inspect.isclass(callee):
        callee.__init__ = accepting_ask_or_desk(callee.__init__)  # type: ignore[method-assign]
        return callee
    if not inspect.isfunction(callee):
        return callee
    signature = inspect.signature(callee)
    renamed = {_RELEASED[name]: name for name in signature.parameters if name in _RELEASED}
    if not renamed:
        return callee

    def call(*args: Any, **kwargs: Any) -> Any:
        named = {renamed.get(name, name): _present(value) for name, value in kwargs.items()}
        return callee(*map(_present, args), **named)

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    wrapper: Any = wraps(callee)(call_async if inspect.iscoroutinefunction(callee) else call)
    wrapper.__signature__ = signature.replace(
        parameters=[p.replace(name=_RELEASED.get(n, n)) for n, p in signature.parameters.items()]
    )
    return wrapper


def _present(argument: Any) -> Any:
    """An `Ask` gives way to its request. A `Desk` is a `Services` already."""
    return getattr(argument, "as_request", argument)
