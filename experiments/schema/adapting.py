"""What checks and writes the stored shapes."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    """One takes long to make, so it is made once, and only if it is needed."""
    return TypeAdapter(shape)
