"""The one place that imports numpy, and only when an array is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray


def array(data: bytearray, dtype: str, *shape: int) -> NDArray[Any]:
    """A view of the bytes."""
    try:
        import numpy
    except ImportError as error:
        raise ImportError("arrays need numpy: pip install numpy") from error
    return numpy.frombuffer(data, dtype).reshape(shape)
