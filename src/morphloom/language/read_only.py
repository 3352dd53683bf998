"""Settings that cannot be changed, since loaded languages share them."""

from typing import Any, NoReturn


class ReadOnly(dict[str, Any]):
    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("a loaded language cannot be changed. `with_settings` gives a changed copy.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is the caller's own to change."""
        return dict, (dict(self),)


def read_only(value: Any) -> Any:
    return ReadOnly({key: read_only(item) for key, item in value.items()}) if isinstance(value, dict) else value
