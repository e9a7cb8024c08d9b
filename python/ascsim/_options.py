"""The options that `load` and `load_kernels` share."""

import os
from collections.abc import Mapping, Sequence

from . import _core
from .errors import ArgumentError


def word(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def settings(**values: object) -> _core.Settings:
    """`soc=...` stands for ASCSIM_SOC, and so on. None leaves what the environment says."""
    return _core.Settings().changed({f"ASCSIM_{n.upper()}": word(v) for n, v in values.items() if v is not None})


def profiling(base: _core.Settings) -> _core.Settings:
    """Naming a trace makes the library keep the timeline. It is never written there."""
    return base.changed({"ASCSIM_PROFILE": "1", "ASCSIM_TRACE": os.devnull})


def compiler_flags(defines: Mapping[str, object] | None, flags: Sequence[str]) -> list[str]:
    if isinstance(flags, str):
        raise ArgumentError(f"flags takes a list of words, such as {flags.split()}")
    return [f"-D{name}={word(value)}" for name, value in (defines or {}).items()] + [str(flag) for flag in flags]
