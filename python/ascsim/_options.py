"""The options that `load` and `load_kernels` share."""

from collections.abc import Mapping, Sequence

from . import _core
from .errors import ArgumentError


def _word(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def settings(**values: object) -> _core.Settings:
    """`soc=...` stands for ASCSIM_SOC, and so on. None leaves what the environment says."""
    return _core.Settings({f"ASCSIM_{name.upper()}": _word(v) for name, v in values.items() if v is not None})


def compiler_flags(defines: Mapping[str, object] | None, flags: Sequence[str]) -> list[str]:
    if isinstance(flags, str):
        raise ArgumentError(f"flags takes a list of words, such as {flags.split()}")
    return [f"-D{name}={_word(value)}" for name, value in (defines or {}).items()] + [str(flag) for flag in flags]
