from collections.abc import Callable

from morphloom.kernel import Writer
from morphloom.kernel.backoff.forms import SimplerForms

class ConfusionWriter(Writer):
    def __init__(
        self,
        forms: SimplerForms,
        limit: int,
        scores: Callable[[int], list[str]],
        escapes: dict[str, str],
        reserved: str,
    ) -> None: ...
