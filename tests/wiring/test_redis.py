"""An outside Redis, reached in each way that GRADER_REDIS_URL can name."""

import subprocess
from contextlib import suppress

import pytest
from limits.storage import storage_from_string
from redis import Redis, RedisError

from grader.model.errors import GraderFault
from grader.wiring.queue import MOST_CALLS, QUEUE, RedisQueue, limiter_url
from grader.wiring.settings import Settings
from tests.fixtures.server import eventually, free_port


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """A client, and the names that addresses are filled in with."""
    folder, plain, tls = tmp_path_factory.mktemp("redis"), free_port(), free_port()
    certify = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=localhost"
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    serve = f"""redis-server --bind 127.0.0.1 --port {plain} --tls-port {tls} --unixsocket socket --requirepass p@ss
        --tls-cert-file cert --tls-key-file key --tls-auth-clients no"""
    client = Redis("127.0.0.1", plain, password="p@ss")

    def answers():
        with suppress(RedisError):
            return client.ping()

    with subprocess.Popen([*serve.split(), "--save", ""], cwd=folder) as server:
        try:
            eventually(answers)
            yield client, {"folder": folder, "plain": plain, "tls": tls}
        finally:
            server.kill()


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr("grader.wiring.queue.PATIENCE", 30)


@pytest.mark.parametrize(
    "url",
    [
        "redis://:p%40ss@127.0.0.1:{plain}/0",
        "redis+socket://:p%40ss@{folder}/socket",
        "rediss://:p%40ss@127.0.0.1:{tls}?ssl_ca_certs={folder}/cert",
    ],
)
def test_calls_arrive_and_sign_ins_are_counted(redis, url):
    client, names = redis
    client.flushall()
    settings = Settings(redis_url=url.format(**names))
    RedisQueue(settings).wake(1000)
    assert client.llen(QUEUE) == MOST_CALLS
    assert storage_from_string(limiter_url(settings)).incr("tries", 60) == 1


def test_a_certificate_that_nobody_vouches_for_is_refused(redis):
    settings = Settings(redis_url="rediss://:p%40ss@127.0.0.1:{tls}".format(**redis[1]))
    with pytest.raises(GraderFault, match="certificate"):
        RedisQueue(settings).check()
