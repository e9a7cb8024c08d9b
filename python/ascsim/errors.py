"""What loading and calling can raise. After any of these, later calls work as before."""

from .results import Diagnostic, Run


class AscsimError(Exception):
    """The base of every error that ascsim raises."""


class ProjectError(AscsimError):
    """The path is not a usable operator or kernel source."""


class BuildError(AscsimError):
    """The code does not compile or link. The message holds the compiler's."""


class ArgumentError(AscsimError, TypeError, ValueError):
    """An argument or option is not what the callee takes."""


class InferenceError(AscsimError):
    """The operator's shape or type inference failed, or it has none."""


class TilingError(AscsimError):
    """The operator's tiling function refused the call."""


class HostError(AscsimError):
    """The operator's host code crashed, or made a choice that the device cannot take."""


class MissingKernelError(AscsimError):
    """The tiling function chose a key that has no kernel."""


class KernelError(AscsimError):
    """A launch had a fault. `run` holds all that is known of it, its outputs too."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self.run.diagnostics

    @property
    def kinds(self) -> set[str]:
        """Of the diagnostics that are errors."""
        return {found.kind for found in self.diagnostics if found.severity == "error"}

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class KernelWarning(UserWarning):
    """A finding that need not be a fault."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
