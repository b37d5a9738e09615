import socket

import httpx
import pytest

from claimstream.errors import UsageError
from claimstream.settings import Settings
from claimstream.web.server import listen
from scripts.deployment import Deployment
from scripts.servers import wait_for
from tests.web.serving import dashboard_address


def test_another_address_than_loopback_is_refused_without_a_token(claimstream):
    refused = claimstream("serve", "--host", "0.0.0.0", "--port", 0, exit_code=2)
    assert "CLAIMSTREAM_API_TOKEN" in refused.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(UsageError, match=rf"127.0.0.1:{port}: Address already in use\. .*--port"):
            listen(Settings(), "127.0.0.1", port)


def test_the_demo_streams_its_samples_and_leaves_the_users_ledger_alone(tmp_path):
    with Deployment(tmp_path, threads=1) as deployment:
        demo = deployment.start("demo", "--serve", "--port", 0)
        with httpx.Client(base_url=dashboard_address(deployment, demo), timeout=120) as client:

            def spreading():
                return [claim for claim in client.get("/v1/claims").json()["items"] if claim["spread"] > 3]

            [claim, *_] = wait_for(spreading, "a claim to spread", seconds=600, pause=1)
            assert "account_" in client.get(f"/claims/{claim['claim_id']}").text
        demo.terminate()
        assert demo.wait(120) == 0
        assert deployment.ledger.status().accepted == 0


def test_replies_are_not_held_back_for_an_acknowledgement():
    with listen(Settings(), "127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
