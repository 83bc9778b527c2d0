"""Writes openapi.yaml from the app: `make openapi`."""

import json

import yaml

from loandesk.app import create_app
from tests.support.processes import REPOSITORY

PATH = REPOSITORY / "openapi.yaml"


def generated():
    document = json.loads(json.dumps(create_app(None).openapi()))  # without shared objects, so no anchors
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=110)


if __name__ == "__main__":
    PATH.write_text(generated(), encoding="utf-8")
