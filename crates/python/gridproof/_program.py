"""Finds the command that was installed with the package."""

from pathlib import Path


def program() -> Path | None:
    import importlib.metadata  # It is slow to import, and seldom needed.

    site, names = Path(__file__).parent.parent, ("gridproof", "gridproof.exe")
    installed = importlib.metadata.distributions(name="gridproof", path=[str(site)])
    recorded = [site / file for found in installed for file in found.files or [] if file.name in names]
    # `pip install --target` moves the scripts after it has recorded them.
    moved = [site / "bin" / name for name in names]
    return next((path for path in moved + recorded if path.is_file()), None)
