import socket

import pytest

from claimstream.errors import UsageError
from claimstream.settings import Settings
from claimstream.web.server import listen


def test_another_address_than_loopback_is_refused_without_a_token(claimstream):
    refused = claimstream("serve", "--host", "0.0.0.0", "--port", 0, exit_code=2)
    assert "CLAIMSTREAM_API_TOKEN" in refused.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(UsageError, match=rf"127.0.0.1:{port}: Address already in use\. .*--port"):
            listen(Settings(), "127.0.0.1", port)
