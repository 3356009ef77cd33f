"""Compile the searches into the wheel. If that fails, the wheel has the same files as Python."""

import shutil
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SEARCH = Path("rummy_referee/hands/search")
DIRECTIVES = {"language_level": 3, "annotation_typing": False, "cdivision": True, "binding": False}


class CompileSearches(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = Path(tempfile.mkdtemp())
        if version == "editable":  # A stale library would hide every edit.
            return
        shutil.copytree(Path(self.root, "service/rummy_referee"), self.folder / "rummy_referee")
        try:
            with chdir(self.folder):
                libraries = compile_searches()
        except (Exception, SystemExit) as error:
            self.app.display_warning(f"The searches stay interpreted: {error}")
            return
        build_data.update(pure_python=False, infer_tag=True)
        build_data["force_include"] |= {str(self.folder / path): str(path) for path in libraries}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def compile_searches() -> list[Path]:
    from Cython.Build import cythonize
    from setuptools import Distribution

    sources = [str(types.with_suffix(".py")) for types in sorted(SEARCH.glob("*.pxd"))]
    modules = cythonize(sources, compiler_directives=DIRECTIVES, quiet=True)
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.inplace, command.parallel = True, True
    for module in modules:
        module.extra_compile_args = ["-g0", "-O2"]
    command.ensure_finalized()
    command.run()
    return [path for path in SEARCH.iterdir() if path.suffix in (".so", ".pyd")]
