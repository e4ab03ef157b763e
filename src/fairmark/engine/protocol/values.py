"""Packs plain data in the worker, and rebuilds it in the judge.

A student's subclass arrives as its base class, so no method of theirs reaches the judge. Whatever
is not plain data stays behind, and the judge gets a handle to it.
"""

import array
import collections
import contextlib
import datetime
import decimal
import fractions
import functools
import numbers
import sys
from collections.abc import Callable, ItemsView, KeysView, Mapping, ValuesView
from typing import Any

import numpy as np

from fairmark.engine.protocol import pandas_values
from fairmark.engine.protocol.changed_arguments import is_tensor

Lineage = tuple[tuple[str, str], ...]  # a class and its ancestors, each as a module and a name

_DEPTH = 50
_MOST_ALIKE = 100
_RAW_KINDS = "biufcmMSU"  # dtypes whose bytes hold no pointers
_LISTS = (list, array.array)
_VIEWS = {"keys": KeysView, "items": ItemsView, "values": ValuesView}
_MAPPINGS: dict[str, Any] = {
    "Counter": collections.Counter,
    "OrderedDict": collections.OrderedDict,
    "defaultdict": collections.defaultdict,
}
_FACTORIES = {kind.__name__: kind for kind in (int, float, str, list, set, dict)}


def lineage(kind: type) -> Lineage:
    return tuple(
        (str(c.__module__), c.__qualname__) for c in kind.__mro__ if issubclass(c, BaseException)
    )


class Packer:
    """Turns a value into msgpack's types, with a one-entry dict for each tagged kind.

    `lent` has copies of the check's arguments by number. It gets its own back in their place.
    """

    def __init__(
        self, hold: Callable[[object], int], lent: Mapping[int, Any] | None = None
    ) -> None:
        self._hold = hold
        self._lent = lent or {}
        self._numbers = {id(part): number for number, part in self._lent.items()}

    def pack(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if value is None or kind is float or kind is bool or kind is bytes:
            return value
        if kind is int:
            return value if value.bit_length() < 64 else {"int": hex(value)}
        if kind is str:
            return value if value.isascii() else {"str": value.encode(errors="surrogatepass")}
        if depth > _DEPTH:
            raise ValueError(f"the value is nested more than {_DEPTH} deep, or contains itself")
        if id(value) in self._numbers:
            return {"argument": self._numbers[id(value)]}
        for convert in (self._numpy, self._container, self._library, self._scalar):
            if (packed := convert(value, depth + 1)) is not None:
                return packed
        if hasattr(kind, "__array__") and not callable(value):
            return self.pack(np.asarray(value), depth + 1)
        return {"handle": [self._hold(value), kind.__name__, callable(value)]}

    def _each(self, values: Any, depth: int) -> list[Any]:
        return [self.pack(value, depth) for value in values]

    def _numpy(self, value: Any, depth: int) -> Any:
        if not isinstance(value, np.ndarray | np.number | np.bool_ | np.datetime64):
            return None
        plain = np.asarray(value)
        if kind := type(value) is not np.ndarray and _array_kind(value):
            return {kind[0]: self._each([plain, *kind[1:]], depth)}
        if plain.dtype.kind not in _RAW_KINDS:
            return {"objects": [plain.shape, self._each(plain.ravel().tolist(), depth)]}
        parts = [plain.dtype.str, plain.shape, plain.tobytes()]
        if not isinstance(value, np.ndarray):
            return {"scalar": parts}
        for number, part in self._lent.items() if plain.base is not None else ():
            if isinstance(part, np.ndarray) and np.may_share_memory(plain, part):
                offset = plain.ctypes.data - part.ctypes.data
                return {"view": [{"array": parts}, {"argument": number}, offset, plain.strides]}
        return {"array": parts}

    def _container(self, value: Any, depth: int) -> Any:
        if isinstance(value, _LISTS):
            return self._each(value, depth)
        if isinstance(value, tuple) and (fields := getattr(value, "_fields", None)):
            return {"named": self._each([type(value).__name__, tuple(fields), [*value]], depth)}
        for kind in (tuple, set, frozenset):
            if isinstance(value, kind):
                return {kind.__name__: self._each(value, depth)}
        if isinstance(value, range):
            return {"range": self._each([value.start, value.stop, value.step], depth)}
        if isinstance(value, collections.deque):
            return {"deque": [self._each(value, depth), value.maxlen]}
        if isinstance(value, Mapping):
            name = next((n for n, kind in _MAPPINGS.items() if isinstance(value, kind)), "")
            factory = getattr(getattr(value, "default_factory", None), "__name__", "")
            keys, values = self._each(value.keys(), depth), self._each(value.values(), depth)
            return {"dict": [keys, values, name, factory]}
        for name, view in _VIEWS.items():
            if isinstance(value, view):
                return {name: self._each(value, depth)}
        return None

    def _library(self, value: Any, depth: int) -> Any:
        if isinstance(value, type) and issubclass(value, Exception):
            return {"error": self.pack(lineage(value), depth)}
        if is_tensor(value) and not value.is_sparse:
            dtype = str(value.dtype).removeprefix("torch.")
            numbers = (value.float() if dtype == "bfloat16" else value).numpy(force=True)
            return {"tensor": self._each([numbers, dtype, value.requires_grad], depth)}
        if "pandas" in sys.modules and (parts := pandas_values.parts_of(value)):
            return {"pandas": self._each(parts, depth)}
        return None

    def _scalar(self, value: Any, depth: int) -> Any:
        if isinstance(value, str):
            return self.pack(str.__getitem__(value, slice(None)), depth)
        if isinstance(value, numbers.Integral):
            return self.pack(int(value), depth)
        if isinstance(value, fractions.Fraction):
            return {"fraction": self._each(map(int, value.as_integer_ratio()), depth)}
        if isinstance(value, decimal.Decimal):
            return {"decimal": decimal.Decimal.__str__(value)}
        if isinstance(value, numbers.Real):
            return float(value)
        if isinstance(value, complex):
            return {"complex": [float(value.real), float(value.imag)]}
        if isinstance(value, datetime.timedelta):
            return {"timedelta": [value.days, value.seconds, value.microseconds]}
        if isinstance(value, datetime.date):
            kind = "datetime" if isinstance(value, datetime.datetime) else "date"
            return {kind: value.isoformat()}
        if isinstance(value, datetime.time):
            return {"time": value.isoformat()}
        return None


def _array_kind(value: Any) -> list[Any] | None:
    """Return the tag and the further parts of one of numpy's own subclasses."""
    if (masked := sys.modules.get("numpy.ma")) and isinstance(value, masked.MaskedArray):
        return ["masked", masked.getmaskarray(value)]
    return ["matrix"] if isinstance(value, np.matrix) else None


class Unpacker:
    """Rebuilds a packed value. Anything malformed is a ValueError."""

    def __init__(
        self,
        handle: Callable[[int, str, bool], object],
        lent: Mapping[int, Any] | None = None,
        error_class: Callable[[Lineage], object] = lambda _: None,
    ) -> None:
        self._makers: dict[str, Callable[[Any], Any]] = {
            "int": lambda text: int(text, 16),
            "str": lambda data: data.decode(errors="surrogatepass"),
            "array": lambda parts: _array(*parts),
            "scalar": lambda parts: _array(*parts)[()],
            "objects": lambda parts: _objects(*parts),
            "view": lambda parts: _view(*parts),
            "masked": lambda parts: np.ma.MaskedArray(*parts),
            "matrix": lambda parts: parts[0].view(np.matrix),
            "tensor": lambda parts: _tensor(*parts),
            "argument": lambda number: (lent or {})[number],
            "error": error_class,
            "tuple": tuple,
            "named": lambda parts: _named_tuple(parts[0], parts[1])(*parts[2]),
            "range": lambda parts: _range(*parts),
            "deque": lambda parts: collections.deque(*parts),
            "keys": lambda keys: _dict(keys, keys).keys(),
            "values": lambda values: dict(enumerate(values)).values(),
            "items": lambda items: _dict([k for k, _ in items], [v for _, v in items]).items(),
            "decimal": _decimal,
            "set": lambda items: set(_spread(items)),
            "frozenset": lambda items: frozenset(_spread(items)),
            "dict": lambda parts: _dict(*parts),
            "fraction": lambda parts: fractions.Fraction(*map(_modest, parts)),
            "complex": lambda parts: complex(*parts),
            "timedelta": lambda parts: datetime.timedelta(*parts),
            "datetime": datetime.datetime.fromisoformat,
            "date": datetime.date.fromisoformat,
            "time": datetime.time.fromisoformat,
            "pandas": pandas_values.built,
            "handle": lambda parts: handle(int(parts[0]), str(parts[1]), bool(parts[2])),
        }

    def unpack(self, packed: Any) -> Any:
        try:
            return self._unpack(packed)
        except Exception as error:
            raise ValueError("not a packed value") from error

    def _unpack(self, packed: Any) -> Any:
        if type(packed) is list:
            return [self._unpack(item) for item in packed]
        if type(packed) is dict:
            ((tag, content),) = packed.items()
            return self._makers[tag](self._unpack(content))
        return packed


def _modest(number: int) -> int:
    """Refuse a huge number, since reducing a fraction takes quadratic time."""
    if number.bit_length() > 100_000:
        raise ValueError("the fraction is too long")
    return number


def _spread(keys: list[Any]) -> list[Any]:
    """Refuse keys that share a hash, since they take quadratic time to store."""
    if len(keys) > _MOST_ALIKE and max(collections.Counter(map(hash, keys)).values()) > _MOST_ALIKE:
        raise ValueError("too many keys have one hash")
    return keys


def _dict(keys: list[Any], values: list[Any], kind: str = "", factory: str = "") -> Any:
    plain = dict(zip(_spread(keys), values, strict=True))
    if kind == "defaultdict":
        return collections.defaultdict(_FACTORIES.get(factory), plain)
    return _MAPPINGS[kind](plain) if kind else plain


@functools.lru_cache(maxsize=100)
def _named_tuple(name: str, fields: tuple[str, ...]) -> Any:
    if len(fields) > 1000:
        raise ValueError("too many fields")
    return collections.namedtuple(name, fields, rename=True)


def _range(start: int, stop: int, step: int) -> range:
    if len(range(start, stop, step)) > pandas_values.MOST_ITEMS:
        raise ValueError("the range is too long")
    return range(start, stop, step)


def _decimal(text: str) -> decimal.Decimal:
    if len(text) > 10_000 or abs(decimal.Decimal(text).adjusted()) > 10_000:
        raise ValueError("the number is too long")
    return decimal.Decimal(text)


def _array(dtype: str, shape: list[int], data: bytes) -> Any:
    if type(dtype) is not str or len(dtype) > 20 or np.dtype(dtype).kind not in _RAW_KINDS:
        raise ValueError("not a numeric dtype")
    return np.frombuffer(data, dtype).reshape(shape).copy()


def _objects(shape: list[int], items: list[Any]) -> Any:
    return np.fromiter(items, object, len(items)).reshape(shape)


def _view(copy: Any, argument: Any, offset: int, strides: list[int]) -> Any:
    """Return the same view of the check's own array. numpy checks that it lies inside."""
    if type(argument) is np.ndarray and argument.flags.forc and argument.dtype == copy.dtype:
        with contextlib.suppress(ValueError, TypeError):
            if copy.dtype.kind in _RAW_KINDS and offset >= 0:
                return np.ndarray(copy.shape, copy.dtype, argument.ravel("K"), offset, strides)
    return copy


def _tensor(numbers: Any, dtype: str, requires_grad: bool) -> Any:
    """Return a tensor if the checks have imported PyTorch, and otherwise an array."""
    if (torch := sys.modules.get("torch")) is None:
        return numbers
    tensor = torch.from_numpy(numbers)
    return (tensor.bfloat16() if dtype == "bfloat16" else tensor).requires_grad_(requires_grad)
