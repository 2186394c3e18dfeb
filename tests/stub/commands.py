"""Which slash commands Discord takes, and the form in which it gives them back."""

import re

from tests.stub.errors import invalid
from tests.stub.lengths import check_choices, each, longest

NAME = re.compile(r"[-'\w\u0900-\u097f\u0e00-\u0e7f]+")


def check_commands(commands, install_types):
    _check_names_differ({"commands": commands}, "commands", 100, "")
    for command, path in each({"commands": commands}, "commands", 100):
        if not set(command.get("integration_types") or ()) <= set(install_types):
            raise invalid(path + "integration_types", "The application does not support this type.")
        if command.get("type", 1) == 1 and _length(command, path) > 8000:
            raise invalid(path + "options", "Command exceeds maximum size (8000)")


def _length(node, path):
    length = longest(node, "name", 32, path) + longest(node, "description", 100, path)
    for name in (node["name"], *_translated_names(node).values()):
        if name != name.lower() or not NAME.fullmatch(name):
            raise invalid(path + "name", f"Command name is invalid: {name}")
    _check_names_differ(node, "options", 25, path)
    options = each(node, "options", 25, path)
    return length + check_choices(node, path) + sum(_length(*option) for option in options)


def _translated_names(node):
    return node.get("name_localizations") or {}


def _check_names_differ(holder, key, most, path):
    for node, at in each(holder, key, most, path):
        others = [other for other in holder[key] if other is not node]
        for locale, name in (("", node["name"]), *_translated_names(node).items()):
            if any(
                name in (other["name"], _translated_names(other).get(locale)) for other in others
            ):
                raise invalid(at + "name", f"The name {name} is already used.")


def as_stored(command, install_types):
    """With Discord's defaults filled in."""
    permissions = command.get("default_member_permissions")
    return {"description": "", "contexts": None, **command} | {
        "default_member_permissions": None if permissions is None else str(permissions),
        "integration_types": command.get("integration_types") or list(install_types),
        "version": "1",
    }


def as_listed(node, *, translations):
    listed = {}
    for key, value in node.items():
        if key.endswith("_localizations"):
            if translations:
                listed[key] = value or None
        elif key in ("options", "choices"):
            if value:
                listed[key] = [as_listed(part, translations=translations) for part in value]
        elif key != "required" or value:
            listed[key] = value
    return listed
