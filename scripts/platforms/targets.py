"""The platforms that an x86-64 Debian machine can emulate: how to build for each, and how to start its Python."""

import os
import shlex
import subprocess
import sys
import sysconfig
from abc import ABC, abstractmethod
from pathlib import Path

PYTHON = sysconfig.get_python_version()  # the host's, so that both have one version of Unicode


class Target(ABC):
    name: str  # conda-forge's
    debian_packages: tuple[str, ...]
    wheel_platforms: tuple[str, ...]
    further_requirements: tuple[str, ...] = ()  # pip reads a dependency's conditions as the host would
    module_suffix: str

    def __init__(self, scratch: Path) -> None:
        self.folder = scratch / f"{self.name}-{PYTHON}"
        self.prefix, self.site = self.folder / "python", self.folder / "site"

    def install(self, requirements: list[str]) -> None:
        if subprocess.run(["dpkg", "-s", *self.debian_packages], capture_output=True).returncode:
            subprocess.run(["apt-get", "update", "-qq"], check=True)
            command = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *self.debian_packages]
            subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=True)
        if not self.prefix.exists():
            command = ["micromamba", "create", "-y", "-q", "-p", str(self.prefix), "--platform", self.name]
            subprocess.run([*command, "--override-channels", "-c", "conda-forge", f"python={PYTHON}"], check=True)
            self._set_up_emulator()
        wanted, installed = [*requirements, *self.further_requirements], self.site / "requirements.txt"
        if not installed.exists() or installed.read_text().splitlines() != wanted:
            command = [sys.executable, "-m", "pip", "install", "-q", "--upgrade", "--target", str(self.site)]
            command += [f"--platform={tag}" for tag in self.wheel_platforms]
            subprocess.run([*command, f"--python-version={PYTHON}", "--only-binary=:all:", *wanted], check=True)
            installed.write_text("\n".join(wanted))

    @abstractmethod
    def _set_up_emulator(self) -> None: ...

    @abstractmethod
    def compiler(self, source: Path) -> list[str]:
        """The command that makes a module of `source`, without its output."""

    @abstractmethod
    def python(self) -> list[str]: ...

    def environment(self) -> dict[str, str]:
        return {}

    def spelling(self, path: Path) -> str:
        """A path of the host, as the target names it."""
        return str(path)


class LinuxOnArm(Target):
    name = "linux-aarch64"
    debian_packages = ("qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross")
    wheel_platforms = ("manylinux2014_aarch64", "manylinux_2_28_aarch64")
    module_suffix = ".so"

    def _set_up_emulator(self) -> None:
        """With `-0`, the script becomes `sys.executable`, so that a test's subprocesses are emulated too."""
        script, program = Path(*self.python()), shlex.quote(str(self.prefix / "bin/python"))
        emulator = 'qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu -0 "$0"'
        script.write_text(f'#!/bin/sh\nexec {emulator} {program} "$@"\n')
        script.chmod(0o755)

    def compiler(self, source: Path) -> list[str]:
        return ["aarch64-linux-gnu-gcc", "-shared", "-fPIC", f"-I{self.prefix}/include/python{PYTHON}", str(source)]

    def python(self) -> list[str]:
        return [str(self.prefix / "bin/emulated-python")]


class Windows(Target):
    name = "win-64"
    debian_packages = ("wine", "wine64", "gcc-mingw-w64-x86-64-win32")
    wheel_platforms = ("win_amd64",)
    further_requirements = ("colorama",)
    module_suffix = ".pyd"

    def _set_up_emulator(self) -> None:
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=os.environ | self.environment(), check=True)

    def compiler(self, source: Path) -> list[str]:
        library = self.prefix / f"python{PYTHON.replace('.', '')}.dll"
        return [
            "x86_64-w64-mingw32-gcc",
            "-shared",
            "-DMS_WIN64=",
            f"-I{self.prefix}/include",
            str(source),
            str(library),
        ]

    def python(self) -> list[str]:
        return ["wine", str(self.prefix / "python.exe")]

    def environment(self) -> dict[str, str]:
        # The locale lets wine store any file name. The overrides keep it from offering to download .NET and a browser.
        quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        return {"WINEPREFIX": str(self.folder / "wine"), "LC_ALL": "C.UTF-8"} | quiet

    def spelling(self, path: Path) -> str:
        return "Z:" + str(path).replace("/", "\\")


TARGETS = {target.name: target for target in (LinuxOnArm, Windows)}
