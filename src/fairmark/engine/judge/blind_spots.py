"""Watches sealed checks at release for anything that the student's process would not share.

In one process, a check and an answer meet through the objects that they pass and through the
state of the process. Plain data, its changes, output and warnings are carried across. A check that
relies on any other meeting could pass whatever the student wrote, even if the solution deserves to.
"""

import contextlib
import os
import sys
import traceback
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from pathlib import Path, PurePath
from types import FrameType, FunctionType, ModuleType
from typing import Any, TypeVar

import msgspec

from fairmark.checks.beside import beside
from fairmark.engine.judge.arguments import ArgumentWriter
from fairmark.engine.protocol.changed_arguments import changeable_parts, contents, is_tensor
from fairmark.engine.protocol.values import Packer

_T = TypeVar("_T")
_RUNNERS = ("fairmark", "_pytest", "pytest", "pluggy", "hypothesis", "unittest.mock", "__main__")
_CARRIED = {"sys.stdout", "sys.stderr", "warnings.filters", "warnings.showwarning"}
_OURS = {"numpy.random.bit_generator.randbits"}
_INSPECTORS = ("inspect", "dataclasses")
# These read what an answer did to its own process, and the judge would read the judge.
_READERS = frozenset("get_state getstate get_fignums gcf gca process_time getrusage".split())  # noqa: SIM905
_FILE_READERS = frozenset({"exists", "isfile", "is_file", "listdir", "iterdir", "glob"})
_PATCHERS = frozenset({"monkeypatch", "patch", "environ"})
_KEEPS_ORIGINAL = "keeps a {} of which the student's code gets only a copy"
_MISSING = object()


class BlindSpots:
    """Collects in `found` what the running check does, to complete "It ..."."""

    def __init__(self, checks: Path) -> None:
        self.found: list[str] = []
        self._checks = f"{checks}{os.sep}"
        self._settings = _process_settings()
        self._namespaces: dict[int, tuple[str, Mapping[str, Any], dict[str, Any]]] = {}
        self._modules: set[str] = set()
        self._patched = list(self._scan_new_modules())
        self._places: set[object] = set()
        self._copies: dict[int, tuple[Any, bytes]] = {}
        self._sent: list[tuple[Any, type]] = []
        self._watching: dict[type, type] = {}

    def end_check(self) -> str:
        """Return the first blind spot of the check that has just run, if it has one."""
        self._unwatch()
        found, self.found = self.found, []
        self._places, self._copies, self._sent = set(), {}, []
        return found[0] if found else ""

    def before_call(self, passed: list[Any]) -> None:
        """Look for changes to the process, once for each place in the check that makes a call."""
        for part in passed:
            self._copies.pop(id(part), None)
        frames = [
            (f.f_code, f.f_lasti) for f, _ in traceback.walk_stack(None) if self._is_checks(f)
        ]
        if (place := tuple(frames)) in self._places:
            return
        self._places.add(place)
        if any(_digest(part) != digest for part, digest in self._copies.values()):
            self.found.append("changes its copy of a value that the student's code holds")
        names = {name for code, _ in frames for name in (*code.co_names, *code.co_varnames)}
        loaded = len(self._modules)
        self._patched += self._scan_new_modules()
        if len(self._modules) > loaded and names.isdisjoint(_PATCHERS):
            self._accept_changes()
        settings = _process_settings()
        changed = [name for name in settings if settings[name] != self._settings[name]]
        self.found += [f"changes {name}" for name in (*self._patched, *self._replaced(), *changed)]
        read = names & (_READERS if names & {"files", "__file__"} else _READERS | _FILE_READERS)
        self.found += [f"reads its own process with {name}" for name in sorted(read)]

    def note_copies(self, values: Iterable[Any], *, known_only: bool = False) -> None:
        """Note the present state of plain data that the student's code may hold too."""
        for part in changeable_parts(values):
            if id(part) in self._copies or not known_only:
                self._copies[id(part)] = (part, _digest(part))

    def sending(self, writer: ArgumentWriter, value: Any) -> bytes:
        """Pickle a value, and from then on watch the objects in it whose changes can't return."""
        self._unwatch()
        data = writer.write(value)
        if not (isinstance(value, list) and value and isinstance(value[0], beside)):
            self._sent += [(each, type(each)) for each in _foreign(value, writer.objects)]
        for each, kind in self._sent:
            try:
                each.__class__ = self._watched_argument(kind)
            except (TypeError, AttributeError):  # as for a builtin class: assume that it is read
                is_value = any("__eq__" in vars(base) for base in kind.__mro__[:-1])
                if not (is_value or callable(each)) and self._is_named(each):
                    self.found.append(_KEEPS_ORIGINAL.format(kind.__name__))
        return data

    def _is_named(self, value: Any) -> bool:
        """Tell whether a check has the value in a variable, and so can look at it again."""
        frames = (frame for frame, _ in traceback.walk_stack(None) if self._is_checks(frame))
        names = (each for f in frames for each in (f.f_globals | dict(f.f_locals)).items())
        return any(held is value and name.isidentifier() for name, held in names)

    def _unwatch(self) -> None:
        for each, kind in self._sent:
            if type(each) is not kind:
                object.__setattr__(each, "__class__", kind)

    def _watched_argument(self, kind: type) -> type:
        def getattribute(each: Any, name: str) -> Any:
            if name != "__class__" and self._is_asked_by_check(through_libraries=True):
                self.found.append(_KEEPS_ORIGINAL.format(kind.__name__))
            return kind.__getattribute__(each, name)  # type: ignore[call-arg]

        if kind not in self._watching:
            members = {"__getattribute__": getattribute, "__slots__": ()}
            self._watching[kind] = type(kind.__name__, (kind,), members)
        return self._watching[kind]

    def watched_proxy(self, proxy: type[_T]) -> type[_T]:
        """Return a subclass that notes each question that a proxy answers about itself."""

        def noting(name: str, what: str) -> Callable[..., Any]:
            def method(each: Any, *args: Any) -> Any:
                is_special = name != "__getattribute__" or args[0].startswith("__")
                if is_special and self._is_asked_by_check(through_libraries=False):
                    self.found.append(f"{what} an object that is not plain data")
                return getattr(proxy, name)(each, *args)

            return method

        if proxy not in self._watching:
            asked = {"__getattribute__": "inspects", "__repr__": "takes the repr of"}
            asked |= {"__eq__": "compares", "__ne__": "compares", "__hash__": "hashes"}
            members = {name: noting(name, what) for name, what in asked.items()}
            self._watching[proxy] = type(proxy.__name__, (proxy,), members)
        return self._watching[proxy]

    def _is_asked_by_check(self, *, through_libraries: bool) -> bool:
        for frame, _ in traceback.walk_stack(sys._getframe(2)):
            module = frame.f_globals.get("__name__", "")
            if self._is_checks(frame):
                return True
            if module.startswith(_RUNNERS):
                break
            if not (through_libraries or module in ("abc", *_INSPECTORS)):
                break
        return False

    def _is_checks(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename.startswith(self._checks)

    def _scan_new_modules(self) -> Iterator[str]:
        """Copy the namespaces of modules and their classes. Yield what is patched already."""
        for name in sys.modules.keys() - self._modules:
            self._modules.add(name)
            module = sys.modules[name]
            if type(module) is not ModuleType and not issubclass(type(module), ModuleType):
                continue
            members = object.__getattribute__(module, "__dict__")
            if name.startswith(_RUNNERS) or str(members.get("__file__")).startswith(self._checks):
                continue
            owners = {id(module): (name, members)}
            for key, value in list(members.items()):
                if issubclass(type(value), type) and not str(value.__module__).startswith(_RUNNERS):
                    owners[id(value)] = (f"{name}.{key}", vars(value))
            for number in owners.keys() - self._namespaces.keys():
                owner, namespace = owners[number]
                self._namespaces[number] = (owner, namespace, copy := dict(namespace))
                yield from (f"{owner}.{key}" for key in copy if self._is_stand_in(copy[key]))

    def _accept_changes(self) -> None:
        """Take the process as it is, stand-ins aside: libraries change it as they are imported."""
        self._settings = _process_settings()
        for _, namespace, before in self._namespaces.values():
            if not _is_same(namespace, before):
                kept = {
                    k: before.get(k) if self._is_stand_in(v) else v for k, v in namespace.items()
                }
                before.clear()
                before.update(kept)

    def _is_stand_in(self, value: Any) -> bool:
        if type(value) is FunctionType:
            return value.__code__.co_filename.startswith(self._checks)
        mock = sys.modules.get("unittest.mock")
        return mock is not None and issubclass(type(value), mock.NonCallableMock)

    def _replaced(self) -> Iterator[str]:
        for owner, namespace, before in self._namespaces.values():
            if _is_same(namespace, before):
                continue
            for key in {*before, *namespace}:
                old, new = before.get(key), namespace.get(key, _MISSING)
                if new is old or f"{owner}.{key}" in _CARRIED | _OURS:
                    continue
                # A library fills in its own private names and Nones as it goes.
                is_settled = old is not None and not str(key).startswith(("_", "last_"))
                if is_settled or self._is_stand_in(new):
                    yield f"{owner}.{key}"


def _is_same(namespace: Mapping[str, Any], before: dict[str, Any]) -> bool:
    with contextlib.suppress(Exception):  # only what is not identical gets compared
        return namespace == before
    return False


def _foreign(request: Any, copied: list[Any]) -> Iterator[Any]:
    """Yield the arguments that were copied to the worker, and are not plain data."""
    copies, seen, waiting = set(map(id, copied)), set(), [request]
    while waiting:
        if id(value := waiting.pop()) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, list | tuple | dict):
            waiting += value.values() if isinstance(value, dict) else value
        elif id(value) in copies and not changeable_parts([value]) and not _is_constant(value):
            yield value


def _is_constant(value: Any) -> bool:
    """Tell a class, or plain data that can't change, such as a date or an index."""
    packed = Packer(id).pack(value)
    is_held = isinstance(packed, dict) and "handle" in packed
    return isinstance(value, type | PurePath | Enum | ModuleType) or not (
        is_held or is_tensor(value)
    )


def _process_settings() -> dict[str, object]:
    environment = {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"}
    return {
        "the environment": environment,
        "the working directory": os.getcwd(),
        "the recursion limit": _recursion_limit(),
        "how code is traced": (sys.gettrace(), sys.getprofile(), tracemalloc.is_tracing()),
    }


def _recursion_limit() -> int:
    """Return the limit, unless it is raised, as Hypothesis does."""
    return min(sys.getrecursionlimit(), 1000)


def _digest(part: Any) -> bytes:
    return msgspec.msgpack.encode(Packer(id).pack(contents(part)))
