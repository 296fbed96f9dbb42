"""A report's links lead to the server that runs the kernel."""

import json
import os

import pytest

from blackjack.jupyter.address import served_at


@pytest.mark.parametrize(
    ("base", "start"), [("/", "http://127.0.0.1:8888/"), ("/user/ada/", "/user/ada/")]
)
def test_a_folder_has_an_address_only_on_the_kernels_own_server(tmp_path, monkeypatch, base, start):
    root, pid = tmp_path / "root", os.getpid()
    server = {"pid": pid, "url": f"http://127.0.0.1:8888{base}", "base_url": base}
    (tmp_path / f"jpserver-{pid}.json").write_text(json.dumps(server | {"root_dir": str(root)}))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("JPY_PARENT_PID", str(pid))
    assert served_at(root / "my class") == f"{start}doc/tree/my%20class/"
    assert served_at(tmp_path / "elsewhere") == ""
    monkeypatch.setenv("JPY_PARENT_PID", str(pid + 1))
    assert served_at(root) == ""
