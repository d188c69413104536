"""Compiled templates, kept between runs as kernels are. Compiling them takes as long as drawing three charts."""

import sys
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, BytecodeCache

from ballast.sim.compile.cache import cache_root
from ballast.sim.compile.sealed_files import SealedFiles
from ballast.sim.inputs.copies import digest


class _Sealed(BytecodeCache):
    def __init__(self, files: SealedFiles) -> None:
        self._files = files

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self._files.load((bucket.key, bucket.checksum)):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._files.save((bucket.key, bucket.checksum), bucket.bytecode_to_string())


def template_cache(settings: Path) -> BytecodeCache | None:
    """Jinja notices an edit to a template, but not to this file of its settings, which are compiled in too."""
    if root := cache_root():
        with suppress(OSError):
            (folder := root / "templates").mkdir(exist_ok=True)
            return _Sealed(SealedFiles(folder, digest(settings.read_bytes(), jinja2.__version__, sys.version)))
    return None
