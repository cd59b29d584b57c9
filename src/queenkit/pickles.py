"""Pickles that outlive the layout of the package.

A new pickle names only public classes, as `queenkit.Board`. Any private part of a value is stored
as plain data. The pickles of versions 1.0 and 1.1 name modules, and a finder stands in for those
that are gone. A field that is added to a pickled class needs a default on the class.
"""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

Kind = TypeVar("Kind", bound=type)

# The class of each private part, or a function of its fields. The keys stand in pickles.
_PARTS = {
    "_Excerpt": "board:_Excerpt",
    "Pattern": "pattern:Pattern",
    "Run": "pattern:Run",
    "Regular": "engines.local.regular:Regular",
    "Missing": "auditing.missing:restored",
    "Panel": "drawing.panel:Panel",
    "Attack": "drawing.panel:Attack",
    **{name: f"drawing.steps.trace:{name}" for name in ("Trace", "Step", "Span", "Bar", "Node")},
}

# Where each name of an old pickle is now. A public name needs no module.
_MOVED = {
    "api.findings:Audit": ":Audit",
    "api.missing:_restored": _PARTS["Missing"],
    "auditing.scoring.result:Score": ":Score",
    "drawing:Picture": ":Picture",
    "search.strides:_Strided": "pickles:_Strided",
}


def public(kind: Kind) -> Kind:
    """Mark a class that `queenkit` exports, so that its values are pickled under that name."""
    kind.__module__ = "queenkit"
    if issubclass(kind, BaseException):
        kind.__reduce__ = _as_public_error  # type: ignore[assignment,method-assign]
    else:
        kind.__getstate__, kind.__setstate__ = _get_state, _set_state  # type: ignore[assignment,attr-defined]
    return kind


def _as_public_error(error: BaseException) -> tuple[object, ...]:
    """A private kind of error is stored as the public one that users catch."""
    kind = next(each for each in type(error).__mro__ if not each.__module__.startswith("queenkit."))
    return kind, error.args, vars(error)


def _get_state(value: object) -> object:
    return _plain(object.__getstate__(value))


def _set_state(value: object, state: Any) -> None:
    fields = state[1] if isinstance(state, tuple) else state  # The second is for __slots__.
    for name, field in fields.items():
        object.__setattr__(value, name, _rebuilt(field))


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind in (list, tuple):
        return kind(map(_plain, value))
    if kind is dict:
        return {key: _plain(entry) for key, entry in value.items()}
    if kind.__name__ not in _PARTS or not kind.__module__.startswith("queenkit."):
        return value
    fields = value._asdict() if hasattr(value, "_asdict") else value.__getstate__()
    return {"__part__": kind.__name__, "fields": _plain(fields)}


def _rebuilt(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_rebuilt, value))
    if type(value) is not dict:
        return value
    if "__part__" not in value:
        return {key: _rebuilt(entry) for key, entry in value.items()}
    make = _found(_PARTS[value["__part__"]])
    if not isinstance(make, type) or issubclass(make, tuple):
        return make(**_rebuilt(value["fields"]))
    part: object = object.__new__(make)
    _set_state(part, value["fields"])
    return part


def _found(address: str) -> Any:
    module, name = address.split(":")
    return getattr(import_module(f"queenkit.{module}".rstrip(".")), name)


def moved_from(module: str) -> Callable[[str], Any]:
    """The `__getattr__` for a module in which old pickles look for names that have left it."""
    return partial(_moved, module.removeprefix("queenkit."))


def _moved(module: str, name: str) -> Any:
    if f"{module}:{name}" not in _MOVED:
        raise AttributeError(f"module 'queenkit.{module}' has no attribute {name!r}")
    return _found(_MOVED[f"{module}:{name}"])


class _OldModules:
    """Python asks this finder last, and so only for modules that no longer exist."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if any(f"queenkit.{old}".startswith((f"{name}.", f"{name}:")) for old in _MOVED):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = moved_from(module.__name__)


class _Strided:
    """A regular board of the torus as version 1.0 stored it. It becomes today's as it loads."""

    def __setstate__(self, state: dict[str, int]) -> None:
        self.__class__ = _found(_PARTS["Regular"])
        vars(self).update(size=state["size"], slope=state["stride"], first=state["first"])


def find_old_modules() -> None:
    sys.meta_path.append(_OldModules())
