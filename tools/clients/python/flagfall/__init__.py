"""Flagfall, the timeout adjudicator: an engine in this process, and a client for the sidecar."""

from .client import CrashError, Flagfall, RefusedError, Restart, StartError
from .engine import Engine

__all__ = ["CrashError", "Engine", "Flagfall", "RefusedError", "Restart", "StartError"]
