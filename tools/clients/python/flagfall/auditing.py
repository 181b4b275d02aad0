"""Audits of files and tables, here or on an executor."""

import itertools
import json
import os
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import command, parts, tables

# These go to `merge`, which writes the reports.
_REPORT_OPTIONS = ("html", "players", "ledger", "force")
_OWN_OPTIONS = ("format", "output", "summary", "shard")


@dataclass(frozen=True)
class Audit:
    """Both are as in the command's JSON."""

    findings: list[dict[str, Any]] = field(repr=False)
    summary: dict[str, Any] = field(repr=False)
    totals: str  # "5 games, 4 timeouts: 3 unfair wins."

    def to_arrow(self) -> Any:
        """The findings, with every column whether or not any has a value for it."""
        return tables.findings_table(self.findings)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)


class IncompleteAuditError(ValueError):
    """Something could not be read. `audit` has what was found in the rest."""

    def __init__(self, message: str, audit: Audit) -> None:
        super().__init__(message, audit)
        self.audit = audit

    def __str__(self) -> str:
        return str(self.args[0])


def _words(options: Mapping[str, Any]) -> list[str]:
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            words += [f"{flag}={fact}={column}" for fact, column in value.items()]
        elif isinstance(value, list | tuple):
            words += [
                f"{flag}={each}" for each in (value if name == "column" else [",".join(value)])
            ]
        elif value is not None and value is not False:
            words.append(flag if value is True else f"{flag}={value}")
    return words


def refuse_to_replace(inputs: Iterable[str], outputs: Iterable[str]) -> None:
    """`merge` does not know what the parts read."""
    for output in (Path(output).resolve() for output in outputs if os.path.isfile(output)):
        for path in inputs:
            if os.path.isfile(path) and output.samefile(path):
                raise ValueError(f"{output}: this is both an input and an output")


def write_parts(
    folder: str,
    sources: Sequence[parts.Source],
    options: Sequence[str],
    executor: Executor | None = None,
    shards: int | None = 1,
    progress: bool = False,
) -> None:
    """Leaves in the folder what `flagfall merge` makes the whole report of."""
    planned = (
        (index, part)
        for index, source in enumerate(sources)
        for part in parts.parts_of(source, options, shards, progress and executor is None)
    )
    done = games = 0
    for index, group in itertools.groupby(
        parts.outcomes_of(planned, executor), lambda pair: pair[0]
    ):
        outcomes = []
        for _, outcome in group:
            outcomes.append(outcome)
            done, games = done + 1, games + outcome[1]["games"]
            if progress and executor:
                bar = ("#" * (20 * index // len(sources))).ljust(20, ".")
                command.show_progress(f"[{bar}] {done:,} parts  {games:,} games")
        source = sources[index]
        for number, (findings, summary) in enumerate(
            outcomes if source.paths else parts.as_shards(source, outcomes)
        ):
            Path(folder, f"{index:08}-{number:08}.jsonl").write_bytes(findings.encode())
            Path(folder, f"{index:08}-{number:08}.json").write_text(json.dumps(summary))
    if progress and executor:
        command.show_progress("")


def audit(
    source: Any,
    executor: Executor | None = None,
    *,
    shards: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Audit:
    """Finds the games that were scored wrongly, as `flagfall audit` does.

    `source` is a path or a list of them, Parquet included, or a table or stream of Arrow, pandas,
    Polars or DuckDB. The options are the command's: all_endings=True, rules="fide",
    column={"result": "outcome"}, html="report.html". With an `executor` the work is spread over it,
    in `shards` parts for each set of files; its workers need this package and the same files.
    `progress` is by default on in a terminal or a notebook.

    If anything could not be read, it raises IncompleteAuditError.
    """
    if refused := [name for name in options if name in _OWN_OPTIONS]:
        raise TypeError(
            f"{refused[0]}: audit() returns the findings and the summary, and makes its own shards"
        )
    if isinstance(source, str | os.PathLike):
        source = [source]
    if (
        isinstance(source, Iterable)
        and not hasattr(source, "__arrow_c_stream__")
        and not hasattr(source, "iloc")
    ):
        sources = parts.sources_of([os.fspath(path) for path in source])
    else:
        sources = [parts.Source(table_name="table", table=source)]
    if not sources:
        raise ValueError("source: no path was given")
    if options.get("checkpoint") and (executor or len(sources) > 1 or not sources[0].paths):
        raise ValueError("checkpoint: it is for files of games, without an executor")
    if progress is None:
        progress = sys.stderr.isatty() or "ipykernel" in sys.modules
    reports = {name: options.pop(name) for name in _REPORT_OPTIONS if name in options}
    inputs = [path for each in sources for path in [*each.paths, each.table_name]]
    refuse_to_replace(inputs, [str(path) for path in reports.values()])

    with tempfile.TemporaryDirectory(prefix="flagfall-") as scratch:
        folder, findings, summary = (
            Path(scratch, name) for name in ("parts", "findings", "summary")
        )
        folder.mkdir()
        write_parts(
            str(folder), sources, _words(options), executor, shards if executor else 1, progress
        )
        outputs = ["--format", "jsonl", "-o", str(findings), "--summary", str(summary)]
        status, messages = command.run(["merge", str(folder), *outputs, *_words(reports)])
        if not summary.exists():
            raise ValueError(messages)
        totals = next(line for line in messages.split("\n") if not line.startswith("flagfall: "))
        with findings.open(encoding="utf-8") as lines:
            found = Audit(
                [json.loads(line) for line in lines], json.loads(summary.read_text("utf-8")), totals
            )
    if status != 0:
        faults = [
            f"{file['file']}: {file['error']}" for file in found.summary["files"] if "error" in file
        ]
        raise IncompleteAuditError("\n".join([*faults, totals]), found)
    return found
