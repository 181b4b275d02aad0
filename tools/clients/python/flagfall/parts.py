"""An audit as parts that can run anywhere, each giving what `flagfall merge` takes."""

import functools
import itertools
import json
import os
import re
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from . import command, tables
from .arrow import pyarrow

# A shard begins by decompressing its first file up to its own part, so small ones do not pay.
_SHARD_BYTES = 256 << 20
_LEAST_SHARDS = 4
_BATCHES_A_PART = 16
_PARTS_IN_FLIGHT = 64


@dataclass(frozen=True)
class Source:
    """Files that the command reads together, or else one table."""

    paths: Sequence[str] = ()
    table_name: str = ""
    table: Any = None  # Unless it is the Parquet file of that name.


Outcome = tuple[str, dict[str, Any]]  # The findings in JSON Lines, and the summary.
Part = Callable[[], Outcome]


def sources_of(paths: Iterable[str]) -> list[Source]:
    """A folder is left to the command unless it has Parquet, as that of a data set has."""
    files: list[str] = []
    for path in paths:
        inside = [
            Path(folder, name)
            for folder, _, names in os.walk(path, followlinks=False)
            for name in names
            if not any(part[0] in "._" for part in Path(folder, name).relative_to(path).parts)
        ]
        if any(map(tables.is_parquet, inside)):
            files += sorted(
                str(file) for file in inside if file.suffix != ".md" and file.name != "LICENSE"
            )
        else:
            files.append(path)
    sources, seen = [], set()
    for is_table, group in itertools.groupby(files, lambda path: tables.is_parquet(Path(path))):
        if not is_table:
            sources.append(Source(paths=list(group)))
            continue
        for path in group:
            if os.path.realpath(path) not in seen:
                seen.add(os.path.realpath(path))
                sources.append(Source(table_name=path))
    return sources


def _audit(
    arguments: Sequence[str],
    folder: str,
    progress: bool,
    batches: Callable[[], Iterable[Any]] | None = None,
) -> Outcome:
    feed = partial(tables.write_csv, batches()) if batches else None
    with tempfile.TemporaryDirectory(prefix="flagfall-") as scratch:
        findings, summary = Path(scratch, "findings"), Path(scratch, "summary")
        outputs = ["--format", "jsonl", "-o", str(findings), "--summary", str(summary)]
        # A worker on another machine may lack the folder, and then needs absolute paths.
        start = folder if os.path.isdir(folder) else None
        status, messages = command.run(["audit", *outputs, *arguments], feed, progress, start)
        if not summary.exists():
            raise ValueError(messages or f"flagfall audit ended with status {status}")
        return findings.read_text("utf-8"), json.loads(summary.read_text("utf-8"))


def _unpacked(packed: bytes) -> Iterable[Any]:
    return list(pyarrow().ipc.open_stream(packed))


def _packed(batches: Sequence[Any]) -> bytes:
    """Pickled, a slice would take its whole table along."""
    pa = pyarrow()
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batches[0].schema) as writer:
        for batch in batches:
            writer.write(batch)
    return bytes(sink.getvalue())


def parts_of(
    source: Source, options: Sequence[str], shards: int | None, progress: bool
) -> Iterator[Part]:
    """One part if `shards` is 1. If it is None, as many as suit the source."""
    part = functools.partial
    here = os.getcwd()
    if source.paths:
        if shards is None:
            files = [file for path in source.paths for file in [Path(path), *Path(path).rglob("*")]]
            size = sum(file.stat().st_size for file in files if file.is_file())
            shards = max(_LEAST_SHARDS, min(len(files), size // _SHARD_BYTES))
        for number in range(1, shards + 1):
            shard = [f"--shard={number}/{shards}"] if shards > 1 else []
            yield part(_audit, [*options, *shard, "--", *source.paths], here, progress)
        return
    on_batches = part(_audit, [*options, "-"], here, progress)
    if source.table is None:
        path = os.path.abspath(source.table_name)
        groups = tables.row_group_count(path)
        count = max(
            1, min(groups, shards or max(_LEAST_SHARDS, os.path.getsize(path) // _SHARD_BYTES))
        )
        for number in range(count):
            own = range(groups * number // count, groups * (number + 1) // count)
            yield part(on_batches, part(tables.parquet_batches, path, own))
    elif shards == 1:
        yield part(on_batches, part(tables.batches_of, source.table))
    else:
        batches, is_empty = tables.batches_of(source.table), True
        while some := list(itertools.islice(batches, _BATCHES_A_PART)):
            is_empty = False
            yield part(on_batches, part(_unpacked, _packed(some)))
        if is_empty:
            yield part(on_batches, list)


def outcomes_of(
    parts: Iterable[tuple[int, Part]], executor: Executor | None
) -> Iterator[tuple[int, Outcome]]:
    """In order, each with its part's label. A stream is read only as fast as it is audited."""
    waiting: deque[tuple[int, Future[Outcome]]] = deque()
    try:
        for label, part in parts:
            if executor is None:
                yield label, part()
                continue
            waiting.append((label, executor.submit(part)))
            if len(waiting) > _PARTS_IN_FLIGHT:
                yield waiting[0][0], waiting.popleft()[1].result()
        while waiting:
            yield waiting[0][0], waiting.popleft()[1].result()
    finally:
        for _, future in waiting:
            future.cancel()


def as_shards(source: Source, outcomes: Sequence[Outcome]) -> Iterator[Outcome]:
    """The command knew each part of a table only as its standard input."""
    rows = sum(summary["games"] for _, summary in outcomes)
    size = max(rows, 1) if source.table is not None else os.path.getsize(source.table_name)
    before = 0
    for number, (lines, summary) in enumerate(outcomes, 1):
        file = summary["files"][0]
        file.update(file=source.table_name, bytes=size, gamesBefore=before)
        if at_game := re.match(r"at game (\d+)", file.get("error", "")):
            file["error"] = f"at game {int(at_game[1]) + before}{file['error'][at_game.end() :]}"
        summary["shard"] = {"number": number, "count": len(outcomes)}
        findings = [json.loads(line) for line in lines.split("\n") if line]
        for finding in findings:
            finding.update(file=source.table_name, game=finding["game"] + before)
        yield "".join(json.dumps(finding) + "\n" for finding in findings), summary
        before += file.get("games", 0)
