"""What the download runs. Opened, it is `woundledger app`; with arguments, it is the whole command."""

import os
import subprocess
import sys

from woundledger_bridge.cli import main
from woundledger_bridge.server import jobs


def restore_environment() -> None:
    """PyInstaller points it at our unpacked libraries. A job needs those, but they can break a browser."""
    jobs.environment = dict(os.environ)
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if sys.platform == "linux":
        del os.environ["LD_LIBRARY_PATH"]
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


if tuple(sys.argv[1:]) == jobs.WORKER[1:]:
    jobs.work()
elif sys.platform == "darwin" and not sys.argv[1:]:
    # macOS does not start a running application again, so a second opening could not show the page.
    subprocess.Popen([sys.executable, "app"], start_new_session=True)
else:
    restore_environment()
    sys.argv[1:] = sys.argv[1:] or ["app"]
    sys.exit(main())
