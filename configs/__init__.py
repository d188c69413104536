"""Data only: the bundled maps, presets and studies."""

from pathlib import Path

FOLDER = Path(__file__).parent
