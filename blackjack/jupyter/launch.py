"""Open the lessons in JupyterLab."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..folder import START_PAGE, edition

SETTINGS = Path(__file__).with_name("config")


def takes_value(option: str) -> bool:
    """Whether JupyterLab reads the next word as this option's value, as in `--port 8899`."""
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    return "=" not in option and option.lstrip("-") not in {*LabApp.flags, *server_flags}


def open_lab(folder: Path, language: str, options: Sequence[str]) -> None:
    """Serve the folder in JupyterLab, at the start page, until the user stops it."""
    from jupyterlab.labapp import LabApp

    from .menus import settings_in

    # One more folder for Jupyter to read defaults from: the user's own files are not touched.
    config_path = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    extension = SETTINGS.with_name("labextensions")
    arguments = [str(folder), f"--LabApp.extra_labextensions_path={extension}", *options]
    if language != "en" and "user_settings_dir" not in " ".join(options):
        arguments.append(f"--LabApp.user_settings_dir={settings_in(language)}")
    if not any(option.startswith("--LabApp.default_url") for option in options):
        start = edition(Path("/doc/tree"), language) / START_PAGE
        arguments.append(f"--LabApp.default_url={start.as_posix()}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in most containers.
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)
