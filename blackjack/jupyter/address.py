"""Where a running server shows a folder."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote


def served_at(copy: Path) -> str:
    """The folder's address on the Jupyter server that started this kernel, if one did."""
    if parent := os.environ.get("JPY_PARENT_PID"):
        with suppress(ImportError, ValueError):
            from jupyter_server.serverapp import list_running_servers

            for server in list_running_servers():
                if str(server["pid"]) == parent:
                    # Behind a hub, the server does not know its public host.
                    start = server["url"] if server["base_url"] == "/" else server["base_url"]
                    inside = copy.resolve().relative_to(Path(server["root_dir"]).resolve())
                    return f"{start}doc/tree/{''.join(f'{quote(p)}/' for p in inside.parts)}"
    return ""
