"""real_data.py DATA [--figures]: the labelled timeouts as a column, and January 2013 as
Parquet, alone and on a Dask cluster that loses a worker.
--figures also measures speed and memory.
"""

import datetime
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import chess
import flagfall
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client

UNFAIR = ["fn42iwjc", "7lpk2m2w", "wb0b2kyg", "15vxs5am"]
COMMAND = Path(sys.executable).with_name("flagfall")


def as_on_hugging_face(archive):
    text = pa.input_stream(archive, compression="zstd").read().decode()
    rows = []
    for tags, movetext in re.findall(r"((?:\[.*\]\n)+)\n(.*)\n", text):
        row = dict(re.findall(r'\[(\w+) "(.*)"\]', tags), movetext=movetext)
        row["UTCDate"] = datetime.date(*map(int, row["UTCDate"].split(".")))
        row["UTCTime"] = datetime.time.fromisoformat(row["UTCTime"])
        rows.append(row)
    return pa.Table.from_pylist(rows)


def cluster(workers):
    return Client(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


class KillingExecutor:
    """Dask's, but the worker that takes the second part is killed with it in hand, once."""

    def __init__(self, client):
        self.executor, self.count = client.get_executor(), 0

    def submit(self, part):
        self.count += 1
        return self.executor.submit(
            run_or_die, part, os.path.abspath("killed") if self.count == 2 else None
        )


def run_or_die(part, mark):
    outcome = part()
    if mark and not os.path.exists(mark):
        Path(mark).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return outcome


def timed(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def figures(path, rows, table, archive):
    column = timed(lambda: flagfall.verdicts(rows.fen, rows.side, rows.variant), time.process_time)
    before = os.times()
    subprocess.run([COMMAND, "bench", path], check=True)
    bench = sum(os.times()[2:4]) - sum(before[2:4])
    print(f"verdicts: {column:.2f} s for {len(rows)} rows; the whole of bench: {bench:.2f} s")
    standard = rows[rows.variant == "standard"][:20_000]
    boards = [(chess.Board(row.fen), row.side == "white") for row in standard.itertuples()]
    seconds = timed(lambda: [flagfall.cannot_win(board, side) for board, side in boards])
    print(f"cannot_win: {seconds / len(boards) * 1e6:.1f} microseconds a board")
    pq.write_table(pa.concat_tables([table] * 10), "ten.parquet", row_group_size=10_000)
    for name in ("games.parquet", "ten.parquet"):
        subprocess.run(
            ["time", "-f", f"{name}: %e s, %M kB", COMMAND, "audit", name, "-o", os.devnull],
            check=True,
        )
    Path("months").mkdir()
    for month in range(32):
        Path(f"months/{month}.pgn.zst").write_bytes(archive.read_bytes())
    for workers in (1, 2):
        with cluster(workers) as client:
            seconds = timed(lambda: flagfall.audit("months", client.get_executor(), threads=1))
        print(f"{workers} workers: {32 * table.num_rows / seconds:,.0f} games a second")


def main(data):
    path = data / "positions/timeouts.tsv.gz"
    rows = pd.read_csv(path, sep="\t", names=["variant", "fen", "side", "label"], usecols=range(4))
    assert flagfall.verdicts(rows.fen, rows.side, rows.variant, threads=2).to_pylist() == list(
        rows.label
    )

    archive = data / "games/lichess-2013-01.pgn.zst"
    table = as_on_hugging_face(archive)
    pq.write_table(table, "games.parquet", row_group_size=10_000)
    single = flagfall.audit("games.parquet")
    assert single.summary["games"] == 68_541
    assert [
        each["gameId"] for each in single.findings if each["kind"] == "KIND_UNFAIR_WIN"
    ] == UNFAIR
    with cluster(3) as client:
        assert flagfall.audit("games.parquet", KillingExecutor(client)) == single
        assert flagfall.audit(archive, client.get_executor()) == flagfall.audit(archive)
    assert Path("killed").exists()
    print(f"{len(rows)} verdicts as labelled; as Parquet and on Dask: {single.totals}")
    if "--figures" in sys.argv:
        figures(path, rows, table, archive)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
