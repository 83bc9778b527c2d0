"""Reading /metrics, and a real Prometheus that runs the shipped configuration."""

import math
import shutil

import httpx2
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.support.processes import REPOSITORY, Process, free_port, is_listening, require_program, wait_until

SHIPPED = REPOSITORY / "deploy/prometheus"


def prometheus_program(name):
    return require_program(name, "apt-get install prometheus")


def samples_in(text):
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def total(samples, name, **labels):
    """The sum of a metric's samples that have these labels."""
    found = [s.value for s in samples if s.name == f"loandesk_{name}" and labels.items() <= s.labels.items()]
    assert found, f"no sample of {name} has {labels}"
    return sum(found)


class Prometheus:
    """Only the addresses and the intervals differ from what ships."""

    def __init__(self, folder, ports, key):
        shutil.copytree(SHIPPED, folder)
        (folder / "key").write_text(f"{key}\n")
        config = yaml.safe_load((folder / "prometheus.yml").read_text())
        config["global"] |= {"scrape_interval": "1s", "evaluation_interval": "1s"}
        [job] = config["scrape_configs"]
        del job["dns_sd_configs"]
        job["static_configs"] = [{"targets": [f"127.0.0.1:{port}" for port in ports]}]
        job["authorization"]["credentials_file"] = str(folder / "key")
        (folder / "prometheus.yml").write_text(yaml.safe_dump(config))

        port = free_port()
        command = [
            prometheus_program("prometheus"),
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
        ]
        self._process = Process.run(
            [*command, f"--web.listen-address=127.0.0.1:{port}"], folder / "log", cwd=folder
        )
        self._api = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
        self._port = port

    def wait_for(self, expression):
        """Until the expression gives something."""
        wait_until(lambda: is_listening(self._port) and self._api.get("/-/ready").is_success, "Prometheus")
        return wait_until(lambda: self.query(expression), expression, every_s=0.2)

    def get(self, path, **params):
        answer = self._api.get(f"/api/v1/{path}", params=params)
        assert answer.is_success, answer.text
        return answer.json()["data"]

    def query(self, expression, **at):
        """Each series as (labels, values). With `start`, `end` and `step`, it is a range query."""
        result = self.get("query_range" if "step" in at else "query", query=expression, **at)["result"]
        found = [
            (s["metric"], [float(value) for _, value in s.get("values") or [s["value"]]]) for s in result
        ]
        return [(labels, known) for labels, values in found if (known := list(filter(math.isfinite, values)))]

    def stop(self):
        self._api.close()
        self._process.kill()
