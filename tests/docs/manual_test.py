"""manual_test.py ROOT: runs the manual's commands, and follows its links. flagfall is on the PATH.

In a `console` block each shown line must be printed, where "..." stands for any text. A block is
left out only under a comment that says why.
"""

import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(sys.argv[1])
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *<!-- not run: .* -->\n)? *```(\w*)\n((?s:.*?))^ *```$", re.M)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", BLOCK.sub("", page.read_text())):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        if not file.exists() or (anchor and anchor not in anchors_of(file)):
            yield f"the link to {target} is broken"


def faults_of(command, shown, folder):
    shell = ["bash", "-eo", "pipefail", "-c", command]
    done = subprocess.run(shell, cwd=folder, text=True, capture_output=True, input="")
    output = done.stdout + done.stderr
    if done.returncode != 0:
        yield f"status {done.returncode} from {command}\n{output}"
    for line in shown:
        if not re.search(".*".join(map(re.escape, line.split("..."))), output):
            yield f"{command} did not print: {line}"


def failed_commands(page):
    with tempfile.TemporaryDirectory() as folder:
        for name in ["tests", "tools"]:
            Path(folder, name).symlink_to(ROOT / name)
        for excuse, language, text in BLOCK.findall(page.read_text()):
            if language == "sh" and not excuse:
                yield from faults_of(textwrap.dedent(text), [], folder)
            if language == "console" and not excuse:
                for exchange in re.split(r"^\$ ", text, flags=re.M)[1:]:
                    command, *shown = exchange.splitlines()
                    yield from faults_of(command, shown, folder)


def stale_mentions():
    search = ["git", "-C", ROOT, "grep", "-ohE", r"docs/[a-z-]+\.md", ":!tests/released"]
    names = set(subprocess.check_output(search, text=True).split())
    return [f"the source names {name}" for name in names if not (ROOT / name).exists()]


faults = stale_mentions() + [
    f"{page.name}: {fault}"
    for page in PAGES
    for fault in [*broken_links(page), *failed_commands(page)]
]
sys.exit("\n".join(faults) or None)
