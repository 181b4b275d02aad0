"""The build backend (PEP 517) of the repository's root. It fetches nothing from an index."""

import os
import subprocess
import tempfile
import zipfile
from pathlib import Path
from shutil import move

_EMPTY = {
    "METADATA": "Metadata-Version: 2.1\nName: flagfall-hooks\nVersion: 0\n",
    "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "RECORD": "",
}


def _build_empty(folder: str) -> str:
    path = Path(folder, "flagfall_hooks-0-py3-none-any.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, text in _EMPTY.items():
            wheel.writestr(f"flagfall_hooks-0.dist-info/{name}", text)
    return path.name


def build_wheel(wheel_directory: str, *_: object, **__: object) -> str:
    # pre-commit installs its clone into an environment inside it. The hooks name their own wheel.
    if any(Path().glob("py_env-*")):
        return _build_empty(wheel_directory)
    # pip's own settings would hide the system's setuptools.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }
    was_built_before = Path("bazel-out").exists()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tools/package/wheel", folder], env=environment, check=True)
        if not was_built_before:
            subprocess.run(["bazel", "clean", "--expunge"], env=environment, check=False)
        (wheel,) = Path(folder).iterdir()
        move(wheel, wheel_directory)
    return wheel.name
