"""The ascsim command, as pip installs it."""

import os
import sys

from . import _core


def main() -> None:
    program = str(_core.install_root() / "bin/ascsim")
    os.execve(program, [program, *sys.argv[1:]], os.environ | {"ASCSIM_PYTHON": sys.executable})


if __name__ == "__main__":
    main()
