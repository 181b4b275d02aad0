"""Flagfall, the timeout adjudicator: for one position, a column, an audit, or a game server."""

from .auditing import Audit, IncompleteAuditError, audit
from .client import CrashError, Flagfall, RefusedError, Restart, StartError
from .columns import verdicts
from .engine import Engine
from .position import adjudicate, analyze, cannot_win
from .results import Analysis, Ruling

__all__ = [
    "Analysis",
    "Audit",
    "CrashError",
    "Engine",
    "Flagfall",
    "IncompleteAuditError",
    "RefusedError",
    "Restart",
    "Ruling",
    "StartError",
    "adjudicate",
    "analyze",
    "audit",
    "cannot_win",
    "verdicts",
]
