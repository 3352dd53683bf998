from morphloom.kernel import Model, Writer
from morphloom.kernel.backoff.known import Known

class SimplerForms:
    def __init__(
        self, lemmatizer: Writer, peeling: Model | None, roles: list[tuple[float, bool, bool]], known: Known | None
    ) -> None: ...
    def forms(self, word: str, limit: int = ...) -> list[str]: ...
