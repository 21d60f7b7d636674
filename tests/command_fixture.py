import sys

import pytest


@pytest.fixture(scope="session")
def command_line():
    """An `rxncast` command that first runs `setup`, and heeds Ctrl-C even in a background job.

    `preexec_fn` would do the same, but can deadlock in a test process that has threads.
    """

    def build(*arguments, setup="pass"):
        code = (
            "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
            f"{setup}; runpy.run_module('rxncast', run_name='__main__')"
        )
        return [sys.executable, "-c", code, *arguments]

    return build
