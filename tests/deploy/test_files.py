"""What Compose makes of the file. It checks no path and builds no image, so those are checked here."""

import re
import tomllib

import pytest

from harness.commands import sonna
from sonna.cli.checks import container
from sonna.contracts.reference import sections
from sonna.runtime.service import Ports
from sonna.settings import variable
from sonna.wiring.services import NAMES
from tests.support.compose import ROOT, configuration, image_settings

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    return configuration(tmp_path_factory.mktemp("compose"), None, "--profile", "voicevox")


def test_each_service_runs_from_one_image_and_nothing_keeps_it_from_scaling(services):
    for name in NAMES:
        assert f"sonna run {name} " in " ".join(services[name]["command"])
        assert services[name]["image"] == services["gateway"]["image"]
        assert not services[name].keys() & {"ports", "container_name", "hostname", "user"}


def test_every_image_is_pinned_and_every_container_has_a_health_check(services):
    pulled = [each["image"] for name, each in services.items() if name not in NAMES]
    for image in [*pulled, *re.findall(r"^FROM (\S+)", DOCKERFILE, re.MULTILINE)]:
        assert re.search(r":\D*\d+\.\d+\.\d+", image)
    assert all(each["healthcheck"]["test"] for each in services.values())


def test_only_the_proxy_and_jaeger_are_published_and_only_on_loopback(services):
    published = {
        name: [port["host_ip"] for port in each["ports"]] for name, each in services.items() if "ports" in each
    }
    assert published == {"proxy": ["127.0.0.1"], "jaeger": ["127.0.0.1"]}


def test_the_image_ends_as_a_user_other_than_root():
    assert int(re.findall(r"^USER (\d+)", DOCKERFILE.rpartition("\nFROM ")[2], re.MULTILINE)[-1]) > 0


def test_the_build_is_given_all_that_the_wheel_needs_and_nothing_else(services):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["only-include"], *wheel["force-include"], project["project"]["readme"]}
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    assert {rule[1:] for rule in rules if rule[0] == "!"} == needed | {"LICENSE", "pyproject.toml", "requirements.lock"}
    assert (ROOT / services["gateway"]["build"]["dockerfile"]).is_file()


def test_every_setting_that_compose_or_the_image_gives_is_one_of_sonnas(services):
    known = {variable(section, field) for section in sections() for field in section.model_fields}
    given = services["gateway"]["environment"] | image_settings()
    assert {name for name in given if name.startswith("SONNA_") or name.endswith("_KEY")} <= known


def test_a_dotenv_file_sets_anything_but_the_containers_own_places(tmp_path):
    dotenv = {"SONNA_HOME": "~/sonna", "SONNA_RETENTION_DAYS": "30", "SONNA_VOICEVOX_URL": "http://voicevox:50021"}
    services = configuration(tmp_path, dotenv | {"COMPOSE_PROFILES": "voicevox"})
    assert {name: services["tts"]["environment"][name] for name in dotenv} == dotenv | {"SONNA_HOME": "/data"}
    assert "voicevox" in services


async def test_in_a_container_doctor_refuses_an_address_on_loopback(monkeypatch, home):
    monkeypatch.setenv("SONNA_VOICEVOX_URL", "http://localhost:50021")
    monkeypatch.setenv("SONNA_JAEGER_URL", "http://localhost:16686")
    assert await container.check(Ports.at(home)) == []
    monkeypatch.setenv("SONNA_IN_CONTAINER", "true")
    [finding] = await container.check(Ports.at(home))
    assert (finding.ok, "SONNA_VOICEVOX_URL" in finding.detail, "host.docker.internal" in finding.mend) == (
        False,
        True,
        True,
    )


def test_a_token_is_made_once_and_the_other_settings_stay(home):
    home.mkdir()
    (home / ".env").write_text("SONNA_IDLE_S=5")
    token = sonna("token").stdout
    assert (len(token) > 30, sonna("token").stdout) == (True, token)
    assert (home / ".env").read_text() == f"SONNA_IDLE_S=5\nSONNA_TOKEN={token}"
