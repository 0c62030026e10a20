"""Checks of what callers pass."""

from operator import index
from typing import Any

from ways._errors import ProgramError

LOWEST, HIGHEST = -(2**63), 2**63 - 1
MOST_THREADS = 1024


def wrong_type(what: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{what} must be {wanted}, not {type(value).__name__}")


def integer(what: str, value: Any) -> int:
    try:
        return index(value)
    except TypeError:
        raise wrong_type(what, "an int", value) from None


def within(what: str, value: object, least: int, most: int = HIGHEST) -> int:
    number = integer(what, value)
    if not least <= number <= most:
        raise ValueError(f"{what} must be from {least:,} to {most:,}")
    return number


def outcome(value: object) -> int:
    number = integer("an outcome", value)
    if not LOWEST <= number <= HIGHEST:
        raise ProgramError(
            "a number here does not fit in 64 bits", hint=f"outcomes run from {LOWEST:,} to {HIGHEST:,}"
        )
    return number


def flag(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(what, "True or False", value)
    return value


def string(what: str, value: object) -> str:
    """Without lone surrogates, which the engine cannot take."""
    if not isinstance(value, str):
        raise wrong_type(what, "a str", value)
    return value.encode(errors="replace").decode()


def text_bytes(what: str, value: object) -> bytes:
    if isinstance(value, str):
        return value.encode(errors="replace")
    if isinstance(value, bytes):
        return value
    raise wrong_type(what, "its text, as a str or bytes", value)


def thread_count(value: object) -> int:
    return 0 if value is None else within("threads", value, 0, MOST_THREADS)
