"""The `moara` command."""

import shutil
import signal
import sys
import sysconfig

from . import _native


def main() -> int:
    """Runs the program on the process's arguments, and gives its exit status."""
    # Python would only make a note of Ctrl-C, which the program never reads.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    script = shutil.which(sys.argv[0]) or shutil.which("moara", path=sysconfig.get_path("scripts"))
    return _native.run(script or "moara", ["moara", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
