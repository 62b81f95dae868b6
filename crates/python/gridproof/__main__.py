"""`python -m gridproof` runs the command, for those whose PATH lacks pip's scripts."""

import importlib.metadata
import os
import signal
import subprocess
import sys
from pathlib import Path


def program() -> Path | None:
    """The command that was installed with the package."""
    site, names = Path(__file__).parent.parent, ("gridproof", "gridproof.exe")
    installed = importlib.metadata.distributions(name="gridproof", path=[str(site)])
    recorded = [site / file for found in installed for file in found.files or [] if file.name in names]
    # `pip install --target` moves the scripts after it has recorded them.
    moved = [site / "bin" / name for name in names]
    return next((path for path in moved + recorded if path.is_file()), None)


def main() -> None:
    path = program()
    if path is None:
        sys.exit("the gridproof command was not installed with this package")
    if sys.platform == "win32":
        # The command gets Ctrl-C too. A KeyboardInterrupt here would kill it before it has reported.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([str(path), *sys.argv[1:]]))
    os.execv(path, [str(path), *sys.argv[1:]])


if __name__ == "__main__":
    main()
