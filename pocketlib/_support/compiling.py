"""The decorators that turn plain Python loops into machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from pocketlib._support.arrays import Floats

Function = TypeVar("Function", bound=Callable[..., Any])

# A compiled loop cannot see Ctrl-C, so each call gets about this many multiplications to do.
SLICE_WORK = 2**24
# What `inlined` does, as the options of a numba overload.
INLINE: Any = {"fastmath": False, "forceinline": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """Compile a function. Its arithmetic happens exactly as written."""
    return _compile(function)


def inlined(function: Function) -> Function:
    """Compile a short function into each compiled caller, to save the cost of the call."""
    return _compile(function, forceinline=True)


def compiled_in_any_order(function: Function) -> Function:
    """Compile a function whose sums may be regrouped: faster, but the last digit can change."""
    return _compile(function, fastmath={"reassoc", "contract"}, forceinline=True)


def _compile(function: Function, **options: Any) -> Function:
    options = {"fastmath": False, "nogil": True, "error_model": "numpy", **options}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder is writable, so every process compiles for itself
        return cast(Function, numba.njit(**options)(function))


@inlined
def aligned(room: Floats) -> Floats:
    """Drop 16 numbers from the ends of an array, so that it starts where a line of the cache does.

    The processor reads and writes a whole line at a time, and twice as slowly across two.
    """
    return room[16 - np.int64(room.ctypes.data) % 64 // room.itemsize :][: len(room) - 16]
