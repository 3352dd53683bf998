"""What the modules that every run imports need of `typing`, which itself would add a tenth to a short run."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO as IO
    from typing import Any as Any
    from typing import ClassVar as ClassVar
    from typing import Generic as Generic
    from typing import NamedTuple as NamedTuple
    from typing import Protocol as Protocol
    from typing import Self as Self
    from typing import SupportsBytes as SupportsBytes
    from typing import TypeVar as TypeVar
    from typing import dataclass_transform as dataclass_transform
else:
    from collections import namedtuple

    class Any:
        def __class_getitem__(cls, arguments):
            return cls

    IO = ClassVar = Generic = Protocol = Self = SupportsBytes = Any

    def TypeVar(name, bound=None):
        return Any

    def dataclass_transform(**options):
        return lambda cls: cls

    class _TupleMaker(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = type(name, (), body).__annotations__
            defaults = [body.pop(field) for field in fields if field in body]
            return type(name, (namedtuple(name, fields, defaults=defaults),), body | {"__slots__": ()})

    class NamedTuple(metaclass=_TupleMaker):
        pass
