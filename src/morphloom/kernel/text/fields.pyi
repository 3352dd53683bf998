from morphloom.kernel.text.rows import Rows

class Fields(Rows):
    passed: list[tuple[bytes, int, int]]
    def __init__(self, field: bytes) -> None: ...
