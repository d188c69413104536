"""What `init` writes."""

import sys
from pathlib import Path

from ballast.configs import FOLDER
from ballast.sim.errors import InputError

TEMPLATE = FOLDER / "template.yaml"


def write_study(name: str) -> None:
    """Write the template to a file of this name, or copy the bundled study of this name. Either way it is shown too."""
    bundled = {path.stem: path for path in sorted((FOLDER / "studies").glob("*.yaml"))}
    text = bundled.get(name, TEMPLATE).read_text(encoding="utf-8")
    path = Path(name if Path(name).suffix else f"{name}.yaml")
    if path.is_dir() or (path.exists() and path.stat().st_size):
        raise InputError(f"{path} already exists. Name another file, as in: ballast init my-study.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    print(text, end="")
    print(
        f"\nWrote {path}. Edit it, then: ballast run {path}\nBundled studies to copy: {', '.join(bundled)}",
        file=sys.stderr,
    )
