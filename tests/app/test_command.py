import re
import socket
import subprocess
import sys
import urllib.error
import urllib.request

import psutil
import pytest

from tests.platforms import needs_signals


@needs_signals
def test_the_app_tells_its_address_lets_in_only_its_token_and_leaves_no_process(game):
    command = [sys.executable, "-m", "sheetgen", "app", game.parent.parent, "--no-open", "--port", "0"]
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as app:
        try:
            line = app.stdout.readline()
            address = re.fullmatch(r"sheetgen is at ((http://127\.0\.0\.1:\d+/)\?token=[\w-]{32})\n", line)
            with pytest.raises(urllib.error.HTTPError, match="403"):
                browser.open(address[2])
            assert b"<title>sheetgen</title>" in browser.open(address[1]).read()
            workers = psutil.Process(app.pid).children(recursive=True)
        finally:
            app.terminate()
        # The workers share its pipes, so these close only when every one of them has ended.
        _, errors = app.communicate(timeout=60)
    assert (app.returncode, errors) == (0, "")
    assert len(workers) >= 2
    assert [each for each in psutil.wait_procs(workers, timeout=1)[1] if is_working(each)] == []


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_busy_port_is_an_error_with_a_remedy(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("app", "--no-open", "--port", port)
    assert result.exit_code == 1
    assert f"cannot use port {port}: Address already in use. Choose another" in result.output
