"""Runs Ascend C operators and kernels on a CPU, with NumPy arrays or PyTorch tensors."""

from .definition import Attribute, Definition, Parameter
from .errors import (
    ArgumentError,
    AscsimError,
    BuildError,
    InferenceError,
    KernelError,
    KernelWarning,
    MissingKernelError,
    ProjectError,
    TilingError,
)
from .kernels import Kernel, Kernels, load_kernels
from .operators import Operator, load
from .results import Diagnostic, Location, Run, Tiling

__all__ = [
    "ArgumentError",
    "AscsimError",
    "Attribute",
    "BuildError",
    "Definition",
    "Diagnostic",
    "InferenceError",
    "Kernel",
    "KernelError",
    "KernelWarning",
    "Kernels",
    "Location",
    "MissingKernelError",
    "Operator",
    "Parameter",
    "ProjectError",
    "Run",
    "Tiling",
    "TilingError",
    "load",
    "load_kernels",
]
