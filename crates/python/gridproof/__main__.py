"""`python -m gridproof` runs the command, for those whose PATH lacks pip's scripts."""

import os
import subprocess
import sys

from gridproof._program import program


def main() -> None:
    path = program()
    if path is None:
        sys.exit("the gridproof command was not installed with this package")
    if sys.platform == "win32":
        sys.exit(subprocess.call([str(path), *sys.argv[1:]]))
    os.execv(path, [str(path), *sys.argv[1:]])


if __name__ == "__main__":
    main()
