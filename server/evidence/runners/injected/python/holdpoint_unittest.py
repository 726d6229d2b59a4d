"""unittest, and the runners built on its TextTestRunner, such as Django's."""

import os
import re
import sys
import traceback

from holdpoint_results import Results, guarded

STATUSES = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "failed",
    "addSubTest": "failed",
    "addUnexpectedSuccess": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
}


def attach(module):
    run = module.TextTestRunner.run

    def run_and_record(runner, suite):
        results = Results.claim()
        if not results:
            return run(runner, suite)
        with guarded:
            make_result = runner._makeResult
            runner._makeResult = lambda: listen(make_result(), results)
            # Since Python 3.12, a run of no tests fails.
            if results.wanted is not None and any(is_wanted(test, results) for test in flatten(suite)):
                narrow(suite, results)
        try:
            return run(runner, suite)
        finally:
            vars(runner).pop("_makeResult", None)
            results.close()

    module.TextTestRunner.run = run_and_record


def flatten(test):
    return [each for child in test._tests for each in flatten(child)] if hasattr(test, "_tests") else [test]


def is_wanted(test, results):
    file = identify(test)[0]
    return file is None or results.is_wanted(file)


def narrow(suite, results):
    suite._tests = [test for test in suite._tests if hasattr(test, "_tests") or is_wanted(test, results)]
    for test in suite._tests:
        if hasattr(test, "_tests"):
            narrow(test, results)


def listen(result, results):
    started = []
    failed = set()

    def record(method, test, *details):
        if method == "startTest":
            return started.append(None)
        is_skipped_subtest = hasattr(test, "test_case")
        test = getattr(test, "test_case", test)
        key = "%d %s" % (len(started), test.id())
        if key in failed or (method == "addSubTest" and details[-1] is None):
            return
        error = details[-1] if details and isinstance(details[-1], tuple) else None
        file, name, line = identify(test)
        if STATUSES[method] == "failed" and not is_skipped_subtest:
            failed.add(key)
        message = describe_error(error) if error else "Passed, though marked as an expected failure"
        results.record(key, file=file, name=name, line=line, status=STATUSES[method], message=message)

    def wrap(method, original):
        def record_and_call(*args, **options):
            with guarded:
                record(method, *args)
            return original(*args, **options)

        return record_and_call

    for method in ["startTest", *STATUSES]:
        with guarded:
            setattr(result, method, wrap(method, getattr(result, method)))
    return result


def identify(test):
    """Returns its file, name and line."""
    kind = type(test)
    if hasattr(test, "_dt_test"):
        doctest = test._dt_test
        return os.path.abspath(doctest.filename), doctest.name, None if doctest.lineno is None else doctest.lineno + 1
    if kind.__module__ == "unittest.loader":
        # A module that could not be imported, or that skipped itself.
        return find_module(test._testMethodName, str(getattr(test, "_exception", ""))), "", None
    if kind.__name__ == "_ErrorHolder":
        fixture, owner = re.match(r"(\w+) \((.*)\)", test.description).groups()
        if owner in sys.modules:
            return module_file(owner), fixture, None
        module, _, group = owner.rpartition(".")
        return module_file(module), group + " › " + fixture, None
    file = module_file(kind.__module__)
    code = getattr(getattr(kind, test._testMethodName, None), "__code__", None)
    line = code.co_firstlineno if code and os.path.abspath(code.co_filename) == file else None
    return file, kind.__qualname__ + " › " + test._testMethodName, line


def module_file(name):
    file = getattr(sys.modules.get(name), "__file__", None)
    return file and os.path.abspath(file)


def find_module(name, stack):
    tail = os.path.join(*name.split(".")) + ".py"
    in_stack = [file for file in re.findall(r'File "(.+?)"', stack) if file.endswith(os.sep + tail)]
    files = in_stack + [os.path.join(folder, tail) for folder in sys.path]
    return next((os.path.abspath(file) for file in files if os.path.isfile(file)), None)


def describe_error(error):
    text = "".join(traceback.format_exception_only(*error[:2])).strip()
    return text.splitlines()[-1] if "Failed to import test module" in text else text
