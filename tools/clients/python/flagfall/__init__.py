"""An asyncio client for the Flagfall sidecar."""

from .client import Flagfall, RefusedError

__all__ = ["Flagfall", "RefusedError"]
