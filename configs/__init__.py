"""Data only: the bundled maps and studies."""

from pathlib import Path

FOLDER = Path(__file__).parent
