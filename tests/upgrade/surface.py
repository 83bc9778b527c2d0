"""Today's public surface, as JSON: the API, the commands, the settings and the metrics."""

import json

import typer
from prometheus_client.parser import text_string_to_metric_families
from pydantic import TypeAdapter

from loandesk.app import create_app
from loandesk.cli.main import app
from loandesk.settings import Settings
from tests.upgrade.installation import fresh


def describe(folder):
    described = {
        "openapi": create_app(None).openapi(),
        "commands": dict(_commands(typer.main.get_command(app), "loandesk")),
        "settings": _settings(),
        "metrics": _metrics(folder),
    }
    return json.loads(json.dumps(described, default=str))


def _commands(command, name):
    """An argument is known by its place, and a flag by each of its spellings."""
    arguments = [given for given in command.params if given.param_type_name == "argument"]
    flags = [given for given in command.params if given not in arguments]
    inputs = {f"argument {place}": _input(argument) for place, argument in enumerate(arguments, 1)}
    inputs |= {spelling: _input(flag) for flag in flags for spelling in flag.opts + flag.secondary_opts}
    yield name, inputs
    for word, below in getattr(command, "commands", {}).items():
        yield from _commands(below, f"{name} {word}")


def _input(parameter):
    schema = TypeAdapter(parameter.type_descriptor.annotation).json_schema() | {"default": parameter.default}
    bounds = {"minimum": parameter.min, "maximum": parameter.max}
    return {
        "required": parameter.required,
        "schema": schema | {name: bound for name, bound in bounds.items() if bound is not None},
    }


def _settings():
    whole, prefix = Settings.model_json_schema(), Settings.model_config["env_prefix"]
    variables = {
        f"{prefix}{name}".upper(): {"required": name in whole.get("required", ()), "schema": schema}
        for name, schema in whole["properties"].items()
    }
    return {"variables": variables, "$defs": whole.get("$defs", {})}


def _metrics(folder):
    """Some appear only with a budget, and some have labels only after a model call."""
    with fresh(folder, daily_budget_usd=100) as desk:
        desk.review()
        text = desk.api.get("/metrics").raise_for_status().text
    return {
        family.name: {"type": family.type, "labels": sorted({n for s in family.samples for n in s.labels})}
        for family in text_string_to_metric_families(text)
        if not family.name.endswith("_created")  # the client library's own addition
    }
