"""Notes which of the project's lines run, and writes them in the form that coverage.ts reads."""

import atexit
import dis
import json
import os
import sys
import threading

from holdpoint_results import CAPTURE, guarded


def attach(root_file):
    with open(root_file, encoding="utf-8") as file:
        root = file.read() + os.sep
    ran = {}

    def on_call(frame, _event, _argument):
        file = frame.f_code.co_filename
        if file.startswith(root) and "site-packages" not in file:
            ran.setdefault(file, set())
            return on_line(frame, None, None)

    def on_line(frame, _event, _argument):
        ran[frame.f_code.co_filename].add(frame.f_lineno)
        return on_line

    def write():
        # Another tracer took over, as coverage.py does, so what was noted is only a part.
        if sys.gettrace() is not on_call:
            return
        sys.settrace(None)
        report = []
        for file, lines in list(ran.items()):
            with guarded, open(file, "rb") as source:
                code = compile(source.read(), file, "exec")
                report.append({"file": file, "lines": [[line, line in lines] for line in lines_of(code)]})
        with guarded, open(os.path.join(CAPTURE, "lines", str(os.getpid())), "w") as output:
            json.dump(report, output)

    atexit.register(write)
    threading.settrace(on_call)
    sys.settrace(on_call)


def lines_of(code):
    own = {line for _, line in dis.findlinestarts(code) if line}
    return own.union(*(lines_of(each) for each in code.co_consts if hasattr(each, "co_code")))
