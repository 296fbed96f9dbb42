"""JupyterLab's own menus in the lessons' language, from its language packs."""

import json
import shutil
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_escape, url_path_join
from jupyterlab.commands import get_user_settings_dir
from tornado import web

from ..i18n import LANGUAGES, pgettext, speaking
from ..writing import write_whole


def pack(language: str) -> str:
    """The name of JupyterLab's language pack, such as "fr_FR"."""
    with speaking(language):
        return pgettext("JupyterLab's language pack", "en")


def set_menus(settings: Path, language: str) -> None:
    """Do what Settings ▸ Language does. An overridden default would leave the menus in English."""
    path = settings / "@jupyterlab" / "translation-extension" / "plugin.jupyterlab-settings"
    write_whole({path: json.dumps({"locale": pack(language)}).encode()})


def settings_in(language: str) -> Path:
    """A folder of JupyterLab settings in this language, begun as a copy of the user's own."""
    folder, own = Path(jupyter_data_dir(), "blackjack-lab", language), get_user_settings_dir()
    if Path(own).is_dir() and not folder.exists():
        shutil.copytree(own, folder)
    set_menus(folder, language)
    return folder


class MenusLink(JupyterHandler):
    """`menus/fr/PATH` opens a file with French menus: a Binder link can choose nothing else."""

    ADDRESS = f"menus/({'|'.join(LANGUAGES)})/(.*)"

    @web.authenticated
    def get(self, language: str, path: str) -> None:
        set_menus(Path(self.settings["lab"].user_settings_dir), language)
        self.redirect(url_path_join(self.base_url, "doc/tree", url_escape(path)))
