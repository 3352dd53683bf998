"""A progress bar that shows only on a terminal, and only once the work has proved long."""

import sys
import time

from morphloom.hints import Any, Self


class Progress:
    def __init__(self, label: str, total: int | None, *, unit: str = "B", delay: float = 1.0) -> None:
        self._options = {"desc": label, "total": total, "unit": unit, "unit_scale": unit == "B"}
        on_terminal = sys.stderr is not None and sys.stderr.isatty()
        self._due = time.monotonic() + delay if on_terminal else float("inf")
        self._done = 0
        self._bar: Any = None

    def __enter__(self) -> Self:
        self.advance(0)
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if self._bar is not None:
            self._bar.update(amount)
        elif time.monotonic() >= self._due:
            from tqdm import tqdm  # slow to import

            self._bar = tqdm(initial=self._done, leave=False, **self._options)  # type: ignore[call-overload]
