"""The tests' kernels are forked from a process that has imported the large libraries once.

None of our own code is loaded beforehand. Jupyter finds the provisioner through the entry point
beside this file.
"""

import gc
import os
import threading
from multiprocessing import get_context, parent_process
from pathlib import Path

from jupyter_client import LocalProvisioner

FORKS = get_context("forkserver")
LIBRARIES = "ipykernel.kernelapp", "ipykernel.debugger", "pandas", "matplotlib.figure"
FORKS.set_forkserver_preload([*LIBRARIES, __name__])


class Kernel(FORKS.Process):
    """A kernel's process, with as much of `Popen` as Jupyter asks for."""

    stdin = stdout = stderr = None

    def __init__(self, arguments, folder, environment):
        super().__init__(daemon=True)
        self.arguments, self.folder, self.environment = arguments, folder, environment

    def run(self):
        import matplotlib
        from ipykernel.kernelapp import launch_new_instance

        gc.freeze()  # Or each collection of garbage walks through every library.
        gc.set_threshold(200_000)
        os.chdir(self.folder)
        os.environ.clear()
        os.environ.update(self.environment, JPY_PARENT_PID=str(parent_process().pid))
        matplotlib.use("module://matplotlib_inline.backend_inline")  # The kernel asks too late.
        threading.Thread(target=self.end_with_parent, daemon=True).start()
        launch_new_instance(self.arguments)

    def end_with_parent(self):
        parent_process().join()
        os._exit(1)

    def poll(self):
        return self.exitcode

    wait = poll  # Jupyter waits only for a process that has ended.

    def send_signal(self, number):
        if self.is_alive():
            os.kill(self.pid, number)


class Provisioner(LocalProvisioner):
    async def launch_kernel(self, cmd, *, env, cwd=None, **_):
        self.cwd = cwd or Path.cwd()
        self.process = Kernel(cmd[cmd.index("ipykernel_launcher") + 1 :], self.cwd, env)
        self.process.start()
        self.pid = self.process.pid
        return self.connection_info
