"""There is no Docker engine in CI, so Compose resolves the file, and its commands run as plain processes."""

import contextlib
import json
import re
import stat
import subprocess
from pathlib import Path

import httpx2
import pytest
import yaml

from loandesk.settings import Settings
from tests.support.compose import Checkout, Containers, dockerfile
from tests.support.desk import WAIT, sample
from tests.support.processes import REPOSITORY, require_program
from tests.support.prometheus import SHIPPED, prometheus_program, samples_in, total
from tests.support.review_script import ADVICE, except_for, sensible

ONE_OFF = ("migrate", "monitor-key")


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "checkout")


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("compose")).up()


def passwords_in(services):
    return {
        services["postgres"]["environment"]["POSTGRES_PASSWORD"],
        services["redis"]["command"][-1],
        services["grafana"]["environment"]["GF_SECURITY_ADMIN_PASSWORD"],
    }


def seconds_in(duration):
    return sum(
        float(n) * {"h": 3600, "m": 60, "s": 1}[unit] for n, unit in re.findall(r"([\d.]+)(\w)", duration)
    )


def mounts_of(service):
    return {mount["target"]: mount["source"] for mount in service["volumes"]}


def test_there_is_no_default_password(checkout):
    refused = checkout.run(checkout.compose, "config")

    assert refused.returncode != 0
    assert "run deploy/up" in refused.stderr


def test_each_installation_gets_its_own_passwords_and_keeps_them(checkout, services):
    first = checkout.up()

    assert len(passwords_in(first) | passwords_in(services)) == 6
    assert {len(password) for password in passwords_in(first)} == {48}
    assert stat.S_IMODE((checkout.folder / ".env").stat().st_mode) == 0o600
    assert checkout.up() == first


def test_settings_written_beforehand_are_kept(checkout):
    lines = ["# REDIS_PASSWORD=old", "POSTGRES_PASSWORD=", "export GRAFANA_PASSWORD=mine", "LOANDESK_MODEL=m"]
    (checkout.folder / ".env").write_text("\r\n".join(lines))

    services = checkout.up()

    assert sorted(map(len, passwords_in(services))) == [len("mine"), 48, 48]
    assert services["worker"]["environment"]["LOANDESK_MODEL"] == "m"


def test_every_setting_reaches_the_api_and_the_workers(services):
    settings = {f"LOANDESK_{name.upper()}" for name in Settings.model_fields} | {"OPENAI_API_KEY"}

    assert services["api"]["environment"] == services["worker"]["environment"]
    assert settings - services["worker"]["environment"].keys() == set(), "add it to docker-compose.yml"


def test_a_proxy_and_a_private_ca_reach_the_workers(checkout, services):
    lines = ["https_proxy=http://proxy.example:3128", "NO_PROXY=.example", "MODEL_CA_FILE=bank.pem"]
    (checkout.folder / ".env").write_text("\n".join(lines))

    worker = checkout.up()["worker"]

    given, ca_file = worker["environment"], Path(worker["environment"]["SSL_CERT_FILE"])
    assert (given["HTTPS_PROXY"], given["NO_PROXY"]) == ("http://proxy.example:3128", ".example")
    assert ca_file.name == "bank.pem"
    assert mounts_of(worker)[str(ca_file.parent)] == str(checkout.folder / "deploy/certificates")
    assert services["worker"]["environment"]["SSL_CERT_FILE"] == ""


def test_a_stopping_worker_has_time_for_a_whole_model_call(checkout, services):
    (checkout.folder / ".env").write_text("LOANDESK_MODEL_TIMEOUT_S=900.5\n")

    assert (
        seconds_in(services["worker"]["stop_grace_period"]) > Settings.model_fields["model_timeout_s"].default
    )
    assert seconds_in(checkout.up()["worker"]["stop_grace_period"]) == 930.5


def test_images_are_pinned_ports_are_on_loopback_and_services_are_checked(services):
    built = services["migrate"]["image"]
    pulled = {service["image"] for service in services.values()} - {built}

    for image in [*pulled, re.search(r"^FROM (\S+)", dockerfile(), re.M)[1]]:
        assert re.search(r":v?\d+\.\d+", image), image
    assert {port["host_ip"] for s in services.values() for port in s.get("ports", [])} == {"127.0.0.1"}
    assert [name for name, service in services.items() if "healthcheck" not in service] == list(ONE_OFF)


def test_prometheus_can_reach_the_api_and_read_its_key(services):
    [job] = yaml.safe_load((SHIPPED / "prometheus.yml").read_text())["scrape_configs"]
    [found] = job["dns_sd_configs"]
    key_file = Path(job["authorization"]["credentials_file"])
    user, group = re.search(r"^USER (\d+):(\d+)$", dockerfile(), re.M).groups()

    assert (found["names"], found["port"]) == (["api"], services["api"]["ports"][0]["target"])
    assert services["monitor-key"]["command"][-1] == str(key_file)
    assert (
        len({mounts_of(services[name])[str(key_file.parent)] for name in ("monitor-key", "prometheus")}) == 1
    )
    assert re.search(rf"install -d -o {user} -g {group} -m 750 .*{key_file.parent}\b", dockerfile())
    assert (int(user) > 0, services["prometheus"]["group_add"]) == (True, [group])
    command = [prometheus_program("promtool"), "check", "config", "--syntax-only", SHIPPED / "prometheus.yml"]
    subprocess.run(command, check=True)


def test_grafana_finds_prometheus_and_the_dashboard(services):
    mounts = {target: Path(source) for target, source in mounts_of(services["grafana"]).items()}

    def provisioned(kind):
        [file] = mounts[f"/etc/grafana/provisioning/{kind}"].iterdir()
        return yaml.safe_load(file.read_text())

    [source], [provider] = provisioned("datasources")["datasources"], provisioned("dashboards")["providers"]
    assert source["url"] == f"http://prometheus:{services['prometheus']['ports'][0]['target']}"
    [dashboard] = mounts[provider["options"]["path"]].iterdir()
    assert json.loads(dashboard.read_text())["panels"][0]["title"] == "Model calls"


def test_the_file_s_own_commands_bring_up_a_working_service(checkout, postgres, model, tmp_path):
    require_program("redis-server", "apt-get install redis-server")
    settings = ["LOANDESK_MODEL=gpt-4.1-mini", f"LOANDESK_MODEL_URL={model.url}", "WORKER_CONCURRENCY=1"]
    (checkout.folder / ".env").write_text("\n".join(settings))
    packaged = (REPOSITORY / "service/loandesk/agents/review/case_intake.md").read_text()
    (checkout.folder / "deploy/prompts/case_intake.md").write_text(f"{packaged}\nOur own words.\n")
    with contextlib.closing(Containers(checkout.up(), tmp_path / "run", postgres.new_database())) as stack:
        stack.start("redis")
        stack.wait_until_healthy("redis")
        assert stack.is_healthy("postgres")
        stack.run_to_end("migrate")
        assert not stack.is_healthy("api")
        api = stack.start("api")
        stack.run_to_end("monitor-key")
        stack.wait_until_healthy("api")
        assert not stack.is_healthy("worker")
        worker = stack.start("worker")
        admin = stack.execute("api", "loandesk", "keys", "create", "first", "--role", "admin").stdout.strip()
        stack.wait_until_healthy("worker")

        # With its one slot taken, the worker is still healthy.
        model.script = except_for(ADVICE, lambda asked: sensible(asked) if stack.is_healthy("worker") else "")
        monitor = Path(stack.here("/var/lib/monitor-key/key")).read_text().strip()
        with httpx2.Client(
            base_url=f"http://127.0.0.1:{stack.api_port}", timeout=90, trust_env=False
        ) as http:
            body = {"applicant_id": "A101", "applicant": sample()}
            review = http.post(
                "/reviews", json=body, headers=WAIT | {"Authorization": f"Bearer {admin}"}
            ).json()
            metrics = http.get("/metrics", headers={"Authorization": f"Bearer {monitor}"}).text

        assert (review["status"], review["mode"]) == ("completed", "model")
        assert len(model.requests) == 5
        assert any("Our own words." in asked.system for asked in model.requests)
        assert total(samples_in(metrics), "model_calls_total") == len(model.requests)
        assert (worker.stop(), api.stop()) == (0, 0)
        assert not [secret for secret in (*passwords_in(stack.services), monitor) if secret in stack.logs()]
