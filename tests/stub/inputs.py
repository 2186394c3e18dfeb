"""What a Discord app sends for a typed command or a used control, and what it would not send."""

from tests.stub.lengths import BUTTON
from tests.stub.messages import controls_in
from tests.stub.world import Channel, User

SUBCOMMAND, GROUP = 1, 2
PYTHON_TYPES = {3: str, 4: int, 5: bool, 6: User, 7: Channel, 9: User, 10: int | float}


def command_data(commands, line, values, locale, *, focused=None):
    """The interaction data for a line such as "/drops take", checked against `commands`.

    Names may be typed in the user's language. They travel in English.
    """
    first, *rest = line.removeprefix("/").split()
    node = _named(commands, first, "synced command", locale)
    data = level = {"id": node["id"], "name": node["name"], "type": 1}
    for word in rest:
        node = _named(node.get("options", ()), word, "subcommand", locale)
        level["options"] = [{"name": node["name"], "type": node["type"]}]
        level = level["options"][0]
    declared = node.get("options", ())
    given = {name: _named(declared, name, "option", locale) for name in values}
    for option in declared:
        if option["type"] in (SUBCOMMAND, GROUP):
            raise LookupError(f"{line} needs a subcommand.")
        if option.get("required") and option not in given.values() and not focused:
            raise ValueError(f"{line} needs the option {option['name']}.")
    level["options"] = []
    for name, value in values.items():
        option = given[name]
        entry = {"name": option["name"], "type": option["type"]}
        if name != focused:
            entry["value"] = _resolve(_checked(option, value), data)
        elif option.get("autocomplete"):
            entry |= {"value": str(value), "focused": True}
        else:
            raise ValueError(f"The option {name} has no autocomplete.")
        level["options"].append(entry)
    return data


def _named(nodes, name, kind, locale):
    for node in nodes:
        if name in (node["name"], (node.get("name_localizations") or {}).get(locale)):
            return node
    raise LookupError(f"No {kind} {name!r} among {[node['name'] for node in nodes]}.")


def _checked(option, value):
    if option.get("choices"):
        return _picked(option["choices"], "name", value)
    if not isinstance(value, PYTHON_TYPES[option["type"]]):
        raise ValueError(f"{value!r} is the wrong type for the option {option['name']}.")
    measure, size = ("length", len(value)) if isinstance(value, str) else ("value", value)
    least, most = option.get(f"min_{measure}"), option.get(f"max_{measure}")
    if (least is not None and size < least) or (most is not None and size > most):
        raise ValueError(f"{value!r} is out of range for the option {option['name']}.")
    return value


def _picked(offers, label, wanted):
    for offer in offers:
        if wanted in (offer[label], offer["value"]):
            return offer["value"]
    raise ValueError(f"{wanted!r} is not among {[offer[label] for offer in offers]}.")


def _resolve(value, data):
    """Users and channels travel as ids, with their details under `resolved`."""
    if isinstance(value, User):
        member = value.member_payload() | {"permissions": str(value.permissions.value)}
        details = {"users": member.pop("user"), "members": member}
    elif isinstance(value, Channel):
        details = {"channels": value.payload() | {"permissions": str(value.app_permissions.value)}}
    else:
        return value
    for kind, payload in details.items():
        data.setdefault("resolved", {}).setdefault(kind, {})[str(value.id)] = payload
    return str(value.id)


def find_control(messages, name, *, select, stale):
    """The first usable control with this label, placeholder or custom_id, its message and rows."""
    for message in messages:
        earlier = reversed(message.earlier_components) if stale else ()
        for rows in (message.components, *earlier):
            for control in controls_in(rows):
                names = [control.get(key) for key in ("label", "placeholder", "custom_id")]
                usable = "custom_id" in control and not control.get("disabled")
                right_kind = (control["type"] != BUTTON) == select
                if usable and right_kind and (name is None or name in names):
                    return control, message, rows
    raise LookupError(f"No enabled {'select' if select else 'button'} {name!r} there.")


def control_data(control, picks=()):
    data = {"custom_id": control["custom_id"], "component_type": control["type"]}
    if control["type"] == BUTTON:
        return data
    if not control.get("min_values", 1) <= len(picks) <= control.get("max_values", 1):
        raise ValueError(f"That select does not take {len(picks)} choices.")
    if "options" in control:
        picks = [_picked(control["options"], "label", pick) for pick in picks]
    data["values"] = [_resolve(pick, data) for pick in picks]
    return data
