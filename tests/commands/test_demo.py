"""`freemove demo` serves its page with no token, and says when it cannot."""

import os
import socket
import subprocess
import sys
import urllib.request

DEMO = (sys.executable, "-m", "bot", "demo", "--no-browser")


def test_the_demo_prints_a_loopback_address_that_serves_its_page(tmp_path):
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path))
    with subprocess.Popen(DEMO, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = demo.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with urllib.request.urlopen(address, timeout=30) as page:
                assert page.headers.get_content_type() == "text/html"
        finally:
            demo.kill()
    assert list(tmp_path.iterdir()) == []


def test_a_port_that_is_taken_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        ended = subprocess.run((*DEMO, "--port", port), cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    [line] = ended.stderr.splitlines()
    assert "The demo cannot start" in line
