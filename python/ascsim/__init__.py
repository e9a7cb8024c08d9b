"""Runs Ascend C operators and kernels on a CPU, with NumPy arrays or PyTorch tensors."""

from .definition import Attribute, Definition, Parameter
from .errors import (
    ArgumentError,
    AscsimError,
    BuildError,
    HostError,
    InferenceError,
    KernelError,
    KernelWarning,
    MissingKernelError,
    ProjectError,
    TilingError,
)
from .kernels import Kernel, Kernels, load_kernels
from .operators import Operator, load
from .profiles import Change, Profile, compare
from .results import Diagnostic, Location, Run, Tiling
from .sweeps import Failure, Sweep, sweep
from .tuning import Candidate, Tuning, tune

__all__ = [
    "ArgumentError",
    "AscsimError",
    "Attribute",
    "BuildError",
    "Candidate",
    "Change",
    "Definition",
    "Diagnostic",
    "Failure",
    "HostError",
    "InferenceError",
    "Kernel",
    "KernelError",
    "KernelWarning",
    "Kernels",
    "Location",
    "MissingKernelError",
    "Operator",
    "Parameter",
    "Profile",
    "ProjectError",
    "Run",
    "Sweep",
    "Tiling",
    "TilingError",
    "Tuning",
    "compare",
    "load",
    "load_kernels",
    "sweep",
    "tune",
]
