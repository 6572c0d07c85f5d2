"""Marks for the tests that cannot pass on every operating system."""

import sys

import pytest


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"on Windows, {reason}")


def only_on_linux(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"except on Linux, {reason}")


needs_links = not_on_windows("making a link takes a privilege")
needs_signals = not_on_windows("a process cannot be asked to stop by a signal")
