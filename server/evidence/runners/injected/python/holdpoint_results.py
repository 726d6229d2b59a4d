"""What the adapters share: whose run this is, which files are wanted, and where results go."""

import contextlib
import json
import os
import time

CAPTURE = os.path.dirname(os.path.dirname(__file__))

# A failure of an adapter must never fail the project's tests.
guarded = contextlib.suppress(Exception)


class Results:
    """One run of a runner. While it is open, the runners that its tests start are kept out."""

    @classmethod
    def claim(cls):
        """None within a test, and within a capture that another Holdpoint started."""
        with guarded:
            if os.environ.get("HOLDPOINT_CAPTURE") == CAPTURE:
                return cls()

    def __init__(self):
        with open(os.path.join(CAPTURE, "files.json"), encoding="utf-8") as file:
            files = json.load(file)
        self.wanted = None if files is None else set(files)
        self._file = open(os.path.join(CAPTURE, "results", "%d-%d" % (time.time_ns(), os.getpid())), "ab", 0)
        # Taken now, since a test may mock it.
        self._encode = json.JSONEncoder().encode
        del os.environ["HOLDPOINT_CAPTURE"]

    def is_wanted(self, file):
        return self.wanted is None or os.path.realpath(file) in self.wanted

    def record(self, key, **result):
        """Takes the fields that results.ts reads."""
        with guarded:
            self._file.write(self._encode(dict(result, key=key)).encode() + b"\n")

    def close(self):
        self._file.close()
        os.environ["HOLDPOINT_CAPTURE"] = CAPTURE
