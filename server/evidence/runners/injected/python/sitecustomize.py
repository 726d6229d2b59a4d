"""Loaded into every Python process of a check. It waits for a test runner to be imported."""

import os
import sys

HERE = os.path.dirname(__file__)
MEASURED_ROOT = os.path.join(os.path.dirname(HERE), "measured-root")

# Each adapter, by the module of its runner that it patches.
RUNNERS = {"_pytest.config": "holdpoint_pytest", "unittest.runner": "holdpoint_unittest"}


class RunnerFinder:
    def __init__(self):
        self.waiting = dict(RUNNERS)

    def find_spec(self, name, path=None, target=None):
        adapter = self.waiting.pop(name, None)
        if adapter is None:
            return None
        import importlib.util

        spec = importlib.util.find_spec(name)
        # A loader that serves many modules is left alone.
        if spec is not None and getattr(spec.loader, "name", None) == name:
            execute = spec.loader.exec_module

            def execute_and_attach(module):
                execute(module)
                attach(adapter, module)

            spec.loader.exec_module = execute_and_attach
        return spec


def attach(adapter, target):
    sys.path.append(HERE)
    try:
        __import__(adapter).attach(target)
    except Exception:
        pass
    finally:
        sys.path.remove(HERE)


def load_hidden_sitecustomize():
    own = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError as error:
        if getattr(error, "name", "sitecustomize") != "sitecustomize":
            raise
    finally:
        sys.modules.setdefault("sitecustomize", own)


sys.path[:] = [entry for entry in sys.path if entry != HERE]
if sys.version_info[0] > 2:
    if os.environ.get("HOLDPOINT_CAPTURE") == os.path.dirname(HERE):
        sys.meta_path.insert(0, RunnerFinder())
    if os.path.exists(MEASURED_ROOT):
        attach("holdpoint_coverage", MEASURED_ROOT)
    load_hidden_sitecustomize()
