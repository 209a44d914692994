"""What the files for deployment promise, and that the operator's guide leaves nothing out."""

import re
import tomllib

from ruamel.yaml import YAML

from grader.service.queue.metrics import Metrics
from grader.wiring.settings import Settings
from tests.conftest import ROOT

COMPOSE = (ROOT / "docker-compose.yml").read_text()
GUIDE = (ROOT / "docs/operator.md").read_text()


def test_compose_has_no_default_secret_and_nothing_privileged():
    assert not re.search(r"PASSWORD:?-", COMPOSE)
    services = YAML(typ="safe").load(COMPOSE)["services"]
    for name, service in services.items():
        assert not {"privileged", "cap_add", "container_name", "network_mode", "pid"} & set(service), name
        assert "healthcheck" in service or name == "migrate"
        assert all(port.startswith("127.0.0.1:") and name == "web" for port in service.get("ports", ()))
    assert "volumes" not in services["worker"]


def test_the_image_gets_all_that_the_package_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = {project["project"]["readme"], *project["project"]["license-files"]}
    needed |= set(project["tool"]["setuptools"]["package-dir"].values())
    assert needed <= set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))


def test_every_setting_and_metric_is_described(service):
    manual = GUIDE + (ROOT / "docs/sign-on.md").read_text()
    assert [name for name in Settings.model_fields if f"`GRADER_{name.upper()}`" not in manual] == []
    assert [family.name for family in Metrics(service).collect() if f"| `{family.name}" not in GUIDE] == []
