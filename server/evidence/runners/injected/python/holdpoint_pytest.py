"""pytest. PYTEST_PLUGINS would fail a run that resets PYTHONPATH, so the plugin is registered directly."""

import os

from holdpoint_results import Results, guarded

RUNS_NOTHING = {"--version", "-V", "--help", "-h", "--collect-only", "--co", "--fixtures", "--markers"}
NO_TESTS_COLLECTED = 5


def attach(module):
    get_config = module.get_config

    def get_config_with_plugin(args=None, *rest, **options):
        config = get_config(args, *rest, **options)
        with guarded:
            results = None if RUNS_NOTHING.intersection(args or []) else Results.claim()
            if results:
                config.add_cleanup(results.close)
                config.pluginmanager.register(Plugin(config, results), "holdpoint")
        return config

    module.get_config = get_config_with_plugin


class Plugin:
    def __init__(self, config, results):
        self.config = config
        self.results = results
        self.files = {}
        self.failed = set()

    def pytest_sessionstart(self):
        with guarded:
            if self.results.wanted is not None:
                self.config.pluginmanager.getplugin("_cov").options.cov_fail_under = 0

    def pytest_ignore_collect(self, collection_path):
        is_module = collection_path.suffix == ".py" and collection_path.name != "__init__.py"
        return True if is_module and not self.results.is_wanted(collection_path) else None

    def pytest_itemcollected(self, item):
        with guarded:
            self.files[item.nodeid] = str(item.path)

    def pytest_collectreport(self, report):
        with guarded:
            if report.failed:
                self.record(report, "failed", None)

    def pytest_runtest_logreport(self, report):
        with guarded:
            # A failure stands through the later phases and subtests, until the test is tried again.
            if report.when == "setup":
                self.failed.discard(report.nodeid)
            status = status_of(report)
            if status and report.nodeid not in self.failed:
                if status == "failed":
                    self.failed.add(report.nodeid)
                self.record(report, status, report.location)

    def pytest_sessionfinish(self, session, exitstatus):
        if self.results.wanted is not None and exitstatus == NO_TESTS_COLLECTED:
            session.exitstatus = 0

    def record(self, report, status, location):
        path, _, name = report.nodeid.partition("::")
        file = self.files.get(report.nodeid) or self.absolute(path)
        names, bracket, parameters = name.partition("[")
        is_here = location and location[1] is not None and self.absolute(location[0]) == file
        self.results.record(
            report.nodeid,
            file=None if os.path.isdir(file) else file,
            name=names.replace("::", " › ") + bracket + parameters,
            line=location[1] + 1 if is_here else None,
            status=status,
            message=describe_failure(report) if status == "failed" else None,
        )

    def absolute(self, path):
        return os.path.normpath(os.path.join(self.config.rootpath, path))


def status_of(report):
    if report.failed:
        return "failed"
    is_subtest = hasattr(report, "context")
    if is_subtest:
        return None
    if report.skipped or hasattr(report, "wasxfail"):
        return "skipped"
    return "passed" if report.passed and report.when == "call" else None


def describe_failure(report):
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash:
        return crash.message
    lines = report.longreprtext.splitlines()
    return "\n".join([line[4:] for line in lines if line.startswith("E   ")] or lines[-20:])
