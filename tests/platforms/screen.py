"""Runs a command on a terminal, or on a console of Windows, and prints what it shows as ASCII."""

import os
import subprocess
import sys

CELLS = 2000


def on_console(command):
    import ctypes
    import msvcrt
    from ctypes import wintypes

    with open(os.open("CONOUT$", os.O_RDWR), "wb", buffering=0) as console:
        subprocess.run(command, stdout=console, stderr=console)
        text, count = ctypes.create_unicode_buffer(CELLS), wintypes.DWORD()
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(console.fileno()))
        ctypes.windll.kernel32.ReadConsoleOutputCharacterW(handle, text, CELLS - 1, 0, ctypes.byref(count))
    return text.value


def on_terminal(command):
    screen, terminal = os.openpty()
    subprocess.run(command, stdout=terminal, stderr=terminal)
    return os.read(screen, CELLS).decode()


if __name__ == "__main__":
    print(ascii((on_console if sys.platform == "win32" else on_terminal)(sys.argv[1:])))
